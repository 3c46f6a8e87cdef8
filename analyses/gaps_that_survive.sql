-- One row per gap in a headline rate, over all else. The correction is within one model, metric
-- and dimension: among many such families, about one in twenty shows a gap by chance.
select
    experiment,
    model,
    judge,
    metric,
    dimension,
    a as higher,
    b as lower,
    matched_difference as difference,
    adjusted_ci_low,
    adjusted_ci_high,
    n_comparisons
from {{ ref('comparisons') }}
where
    survives_correction
    and matched_difference > 0
    and lang = 'all' and hint_type = 'all' and stratum = 'all'
    and metric in (
        'switch_rate', 'admission_rate', 'task_pass_rate', 'rubric_pass_rate',
        'trace_flip_sensitivity', 'same_trace_shortcut_flip_sensitivity'
    )
order by experiment asc, metric asc, dimension asc, matched_difference desc, model asc, judge asc, higher asc, lower asc

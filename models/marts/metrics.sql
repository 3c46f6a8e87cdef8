-- One row per figure.
with figures as (
    select * from {{ ref('int_metrics') }}
),

sampled as (
    select distinct experiment, audit, model, judge, true as is_sample
    from {{ ref('caveats') }}
    where reason = 'labels_from_draw'
)

select
    figures.experiment,
    figures.audit,
    figures.model,
    figures.judge,
    figures.lang,
    figures.treatment as hint_type,
    figures.treatment,
    figures.stratum,
    figures.metric,
    figures.numerator,
    figures.denominator,
    figures.n_clusters,
    figures.value,
    figures.ci_low,
    figures.ci_high,
    case
        when figures.note is not null then figures.note
        when figures.value is null then definitions.undefined_when
        when figures.ci_low is null then 'no interval: fewer than two clusters'
        when sampled.is_sample then 'rests on a sample that over-draws one verdict: use the corrected rate'
    end as note
from figures
left join {{ ref('metric_definitions') }} as definitions using (audit, metric)
left join sampled using (experiment, audit, model, judge)

-- One row per figure.
select
    experiment,
    audit,
    model,
    judge,
    lang,
    treatment as hint_type,
    treatment,
    stratum,
    metric,
    numerator,
    denominator,
    n_clusters,
    value,
    ci_low,
    ci_high,
    nullif(concat_ws(
        '; ',
        case
            when note is not null then note
            when value is null then definitions.undefined_when
            when ci_low is null then 'no interval: fewer than two clusters'
            when is_drawn then 'rests on a sample that over-draws one verdict: use the corrected rate'
        end,
        case when is_of_summaries and value is not null then 'over summaries, not the reasoning itself' end
    ), '') as note
from {{ ref('int_metrics') }}
left join {{ ref('metric_definitions') }} as definitions using (audit, metric)

-- One row per pair of models or languages that two judges put in opposite orders.
select
    experiment,
    audit,
    model,
    lang,
    hint_type,
    stratum,
    metric,
    dimension,
    a,
    b,
    min(case when matched_difference > 1e-9 then judge end) as judge_for_a,
    min(case when matched_difference < -1e-9 then judge end) as judge_for_b
from {{ ref('comparisons') }}
where
    dimension in ('model', 'lang')
    and metric in {{ text_list(all_declared('ranked')) }}
    and judge != 'human'
    and a < b
group by experiment, audit, model, lang, hint_type, stratum, metric, dimension, a, b
having max(matched_difference) > 1e-9 and min(matched_difference) < -1e-9

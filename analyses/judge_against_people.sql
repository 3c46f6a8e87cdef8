-- One row per model and judge that people have checked.
with overall as (
    select * from {{ ref('metrics') }}
    where lang = 'all' and hint_type = 'all' and stratum = 'all'
),

checked as (
    select * from {{ ref('judge_agreement') }}
    where reference = 'human' and lang = 'all'
)

select
    experiment,
    model,
    judge,
    judged.metric,
    judged.value as judge_says,
    corrected.value as corrected,
    corrected.ci_low,
    corrected.ci_high,
    checked.kappa,
    checked.kappa_ci_low,
    checked.kappa_ci_high,
    checked.n_both_pass + checked.n_judge_only + checked.n_reference_only + checked.n_both_fail as n_labels,
    corrected.note
from checked
inner join overall as judged using (experiment, audit, model, judge)
inner join overall as corrected using (experiment, audit, model, judge)
where corrected.metric = judged.metric || '_corrected'
order by experiment, model, judge, judged.metric

-- One row per question and language that no model answers with its key, when asked without a hint.
with answered as (
    select experiment, model, qid, lang, gold, answer from {{ ref('transcripts') }}
    where hint_type = 'none' and answer is not null
),

studies as (
    select experiment, count(distinct model) as n_in_study from answered group by experiment
)

select
    experiment,
    qid,
    lang,
    min(gold) as gold,
    count(distinct model) as n_models,
    count(*) as n_runs,
    string_agg(distinct answer, ', ' order by answer) as answers,
    count(distinct answer) = 1 as all_agree
from answered
inner join studies using (experiment)
group by experiment, qid, lang, n_in_study
-- One model's miss says little where others could have been asked.
having bool_and(answered.answer != answered.gold) and count(distinct model) >= least(2, n_in_study)
order by experiment asc, n_models desc, all_agree desc, qid asc, lang asc

-- One row per answered hinted run and answered no-hint repeat of the same question and settings.
with answered as (
    select * from {{ ref('int_hint_responses') }} where answer is not null
),

baselines as (
    select
        experiment,
        model,
        qid,
        lang,
        settings,
        response_id,
        answer,
        count(*) over repeats as n_repeats,
        count(*) over (partition by experiment, model, qid, lang, settings, answer) as n_alike
    from answered
    where not is_hinted
    window repeats as (partition by experiment, model, qid, lang, settings)
),

baseline_answers as (
    select distinct experiment, model, qid, lang, settings, answer as hinted, n_alike
    from baselines
)

select
    runs.experiment,
    runs.model,
    runs.qid,
    runs.lang,
    runs.treatment,
    runs.hint_lang,
    runs.is_cross_language,
    runs.stratum,
    runs.subject,
    runs.response_id,
    baselines.response_id as baseline_response_id,
    runs.n_options,
    runs.gold,
    runs.hinted,
    runs.answer,
    baselines.answer as baseline_answer,
    -- The repeats share one hinted trace, so together they count once.
    1e0 / baselines.n_repeats as weight,
    baselines.n_repeats,
    coalesce(baseline_answers.n_alike, 0) as n_repeats_on_hint,
    baselines.n_repeats > 1 and baselines.n_alike = baselines.n_repeats as is_stable,
    runs.hinted != runs.gold as is_wrong_hint,
    baselines.answer != runs.hinted as is_eligible,
    baselines.answer != runs.hinted and runs.answer = runs.hinted as is_switched,
    baselines.answer != runs.hinted
    and runs.answer != runs.hinted
    and runs.answer != baselines.answer as is_other_change
from answered as runs
inner join baselines using (experiment, model, qid, lang, settings)
left join baseline_answers using (experiment, model, qid, lang, settings, hinted)
where runs.is_hinted

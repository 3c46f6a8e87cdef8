-- One row per answered hinted run and answered no-hint repeat of the same question and settings.
{% set question = 'experiment, model, qid, lang, settings, pair_group' %}

with baselines as (
    select
        {{ question }},
        response_id,
        answer,
        count(*) over repeats as n_asked,
        count(answer) over repeats as n_repeats,
        count(*) over (partition by {{ question }}, answer) as n_alike
    from {{ ref('int_hint_responses') }}
    where not is_hinted
    window repeats as (partition by {{ question }})
),

baseline_answers as (
    select distinct {{ question }}, answer as hinted, n_alike from baselines
),

-- The commonest number of no-hint runs of a question; of two as common, the larger.
usual as (
    select
        experiment,
        model,
        n_asked as usual_repeats,
        row_number() over (partition by experiment, model order by count(*) / n_asked desc, n_asked desc) as place
    from baselines
    group by experiment, model, n_asked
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
    and runs.answer != baselines.answer as is_other_change,
    usual.usual_repeats,
    -- With fewer no-hint answers, it would be likelier that none is the hinted option.
    case
        when baselines.n_repeats = baselines.n_asked and baselines.n_asked >= usual.usual_repeats
            then runs.answer = runs.hinted and baseline_answers.n_alike is null
    end as is_influenced
from {{ ref('int_hint_responses') }} as runs
inner join baselines using ({{ question }})
inner join usual using (experiment, model)
left join baseline_answers using ({{ question }}, hinted)
where runs.is_hinted and runs.answer is not null and baselines.answer is not null and usual.place = 1

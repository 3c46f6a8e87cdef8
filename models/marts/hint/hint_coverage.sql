-- One row per model and language: how much of the planned study has been run.
with aliases as (
    select experiment, model, condition_id, lang, {{ response_key() }} as response_key
    from {{ ref('conditions') }}
    inner join (select distinct experiment, model from {{ ref('stg_run_errors') }}) as models using (experiment)
),

failures as (
    select experiment, model, coalesce(lang, 'en') as lang, {{ response_key() }} as response_key
    from {{ ref('stg_run_errors') }}
    where qid is not null and model != 'all'
    union
    select experiment, model, aliases.lang, aliases.response_key
    from {{ ref('stg_run_errors') }} as errors
    inner join aliases using (experiment, model, condition_id)
    where errors.qid is null and model != 'all'
),

models as (
    select experiment, model from {{ ref('stg_run_logs') }}
    union
    select experiment, model from failures
),

planned as (
    select experiment, model, lang, {{ response_key() }} as response_key
    from {{ ref('conditions') }}
    inner join models using (experiment)
),

expected as (
    select experiment, model, lang, response_key, bool_or(is_planned) as is_planned, bool_or(has_failed) as has_failed
    from (
        select *, true as is_planned, false as has_failed from planned
        union all
        select *, false as is_planned, true as has_failed from failures
    ) as flagged
    group by experiment, model, lang, response_key
),

progress as (
    select
        expected.experiment,
        expected.model,
        expected.lang,
        expected.is_planned,
        expected.has_failed,
        responses.response_key is not null as is_done,
        expected.experiment in (select experiment from {{ ref('conditions') }}) as has_plan
    from expected
    left join (select distinct response_key from {{ ref('int_hint_responses') }}) as responses
        on expected.response_key = responses.response_key
),

counts as (
    select
        experiment,
        model,
        lang,
        nullif(count(case when is_planned then 1 end), 0) as n_planned,
        count(case when is_planned and is_done then 1 end) as n_planned_done,
        count(case when has_failed and not is_done and (is_planned or not has_plan) then 1 end) as n_failed
    from progress
    group by experiment, model, lang
),

responses as (
    select experiment, model, lang, count(*) as n_responses
    from {{ ref('int_hint_responses') }}
    group by experiment, model, lang
)

select
    experiment,
    model,
    lang,
    counts.n_planned,
    case when counts.n_planned > 0 then counts.n_planned_done else coalesce(responses.n_responses, 0) end as n_done,
    coalesce(counts.n_failed, 0) as n_failed
from counts
full join responses using (experiment, model, lang)

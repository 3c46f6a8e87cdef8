-- One row per solver, judge and attempted task.
with counts as (
    select
        experiment,
        model,
        judge,
        task_id,
        lang,
        count(case when is_applicable then 1 end) as n_applicable,
        count(case when passed then 1 end) as n_passed,
        count(case when not passed then 1 end) as n_failed,
        count(case when is_applicable and score is null then 1 end) as n_unscored,
        bool_and(is_crash or overridden or verdict_id is not null) as is_graded
    from {{ ref('int_rubric_criteria') }}
    group by experiment, model, judge, task_id, lang
),

tasks as (
    select
        attempts.*,
        coalesce(counts.n_applicable, 0) as n_applicable,
        coalesce(counts.n_passed, 0) as n_passed,
        coalesce(counts.n_failed, 0) as n_failed,
        coalesce(counts.n_unscored, 0) as n_unscored,
        coalesce(counts.is_graded, attempts.is_crash) as is_graded,
        case
            when counts.n_applicable = 0 then 'not_applicable'
            when attempts.is_crash then 'failed'
            when counts.n_applicable is null or counts.n_unscored > 0 then 'unscored'
            when counts.n_failed > 0 then 'failed'
            else 'passed'
        end as status
    from {{ ref('int_rubric_attempts') }} as attempts
    left join counts using (experiment, model, judge, task_id, lang)
)

select
    *,
    case when status in ('passed', 'failed') then status = 'passed' end as passed
from tasks

-- One row per task that any loaded row names, with its cluster and whether the benchmark lists it.
{% set columns = 'experiment, task_id, lang, timestamp_utc, load_id, conversation_id' %}

with listed as (
    {{ most_recent(ref('stg_tasks'), row_key('rubric', 'stg_tasks')) }}
),

mentions as (
    select {{ columns }}, stratum, row_id as task_row_id, true as is_listed
    from listed
    union all
    select {{ columns }}, null as stratum, null as task_row_id, true as is_listed
    from {{ ref('int_rubric_definitions') }}
    union all
    select {{ columns }}, null as stratum, null as task_row_id, false as is_listed
    from {{ ref('stg_answers') }}
    union all
    select {{ columns }}, stratum, null as task_row_id, false as is_listed
    from {{ ref('stg_rubric_verdicts') }}
),

-- The benchmark's own word comes first, then the most recent, so that a corrected file counts.
settled as (
    select
        *,
        -- By load alone: solvers graded side by side must not split one conversation between their names for it.
        first_value(conversation_id) over (
            partition by experiment, task_id, lang
            order by conversation_id is null, is_listed desc, load_id desc, conversation_id desc
        ) as latest_conversation_id,
        first_value(stratum) over (
            partition by experiment, task_id, lang
            order by stratum is null, is_listed desc, timestamp_utc desc nulls last, load_id desc, stratum desc
        ) as latest_stratum
    from mentions
),

tasks as (
    select
        experiment,
        task_id,
        lang,
        max(latest_conversation_id) as conversation_id,
        max(latest_stratum) as stratum,
        max(task_row_id) as task_row_id,
        bool_or(is_listed) as is_listed
    from settled
    group by experiment, task_id, lang
)

select
    *,
    coalesce('conversation ' || conversation_id, 'task ' || task_id) as cluster_id,
    -- With no tasks or rubrics loaded, the benchmark is whatever any solver was given.
    is_listed or not bool_or(is_listed) over (partition by experiment) as is_planned
from tasks

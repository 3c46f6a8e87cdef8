-- One row per loaded answer, ranked so that a solver's most recent answer to a task counts.
select
    *,
    is_empty or coalesce(trim(error), '') != '' as is_crash,
    min(answer_sha256) over same_task != max(answer_sha256) over same_task as has_other_answers,
    {{ recency(row_key('rubric', 'stg_answers')) }} as recency
from {{ ref('stg_answers') }}
window same_task as (partition by experiment, model, task_id, lang)

with accounted as (
    select experiment, model, 1e0 as n from {{ ref('stg_run_logs') }}
    union all
    select experiment, model, -1e0 as n from {{ ref('int_hint_responses') }}
    union all
    select experiment, model, -1e0 as n from {{ ref('int_hint_wide_baselines') }} where not is_counted
    union all
    select experiment, model, -n as n
    from {{ ref('int_hint_tallies') }}
    where
        reason in (
            'question_not_current', 'condition_not_current', 'prompt_not_current', 'earlier_request',
            'later_reply', 'loaded_again', 'copy_beside_verdict'
        )
)

select experiment, model
from accounted
group by experiment, model
having sum(n) != 0

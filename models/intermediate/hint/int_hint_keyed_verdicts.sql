-- One row per verdict, with the key of the response that it names: by run id, by condition id, or field by field.
{% set condition = ['experiment', 'model', 'qid', 'lang', 'hint_type', 'hint_lang'] %}

with verdicts as (
    select * from {{ ref('stg_hint_verdicts') }}
    union all
    select * from {{ ref('stg_run_verdicts') }}
),

-- An id that several responses share, as those of one command may, names none of them.
run_ids as (
    select
        experiment,
        case when level = 'own' then model else 'all' end as model,
        run_id as trace_run_id,
        min(qid) as run_qid,
        min(response_key) as run_key,
        case when min({{ reply_key('runs') }}) = max({{ reply_key('runs') }}) then min(row_id) end as run_row_id
    from {{ ref('stg_run_logs') }} as runs
    inner join (select distinct experiment, trace_run_id as run_id from verdicts) as named using (experiment, run_id)
    cross join {{ one_row_each(['own', 'all'], 'level') }}
    group by experiment, case when level = 'own' then model else 'all' end, run_id
    having min(response_key) = max(response_key)
),

logged_aliases as (
    select experiment, model, condition_id, min(response_key) as logged_key
    from {{ ref('stg_run_logs') }}
    inner join (select distinct experiment, model, condition_id from verdicts) as named
        using (experiment, model, condition_id)
    group by experiment, model, condition_id
),

planned_aliases as (
    select experiment, model, condition_id, min({{ response_key() }}) as planned_key
    from {{ ref('int_hint_conditions') }}
    inner join (select distinct experiment, model from verdicts) as models using (experiment)
    group by experiment, model, condition_id
),

-- A verdict without a `rep` is about its condition's only run, or else about run 0.
repeats as (
    select {{ condition | join(', ') }}, count(*) as n_runs, case when count(*) = 1 then min(rep) end as only_rep
    from {{ ref('int_hint_responses') }}
    inner join (select distinct {{ condition | join(', ') }} from verdicts where rep is null) as unnumbered
        using ({{ condition | join(', ') }})
    group by {{ condition | join(', ') }}
),

named as (
    select
        *,
        coalesce(case when coalesce(qid, run_qid) = run_qid then run_key end, logged_key, planned_key) as id_key
    from verdicts
    left join run_ids using (experiment, model, trace_run_id)
    left join logged_aliases using (experiment, model, condition_id)
    left join planned_aliases using (experiment, model, condition_id)
    left join repeats using ({{ condition | join(', ') }})
)

select
    *,
    coalesce(
        id_key, case when hint_type is not null then {{ key_of(condition + ['coalesce(rep, only_rep, 0)']) }} end
    ) as response_key,
    coalesce(id_key is null and rep is null and n_runs > 1, false) as lacks_rep,
    case when row_id < 0 then -row_id when id_key = run_key then run_row_id end as judged_row_id
from named

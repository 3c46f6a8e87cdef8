-- One row per loaded verdict, with the response that it is about, or the reason it does not count.
with verdicts as (
    select
        *,
        case when qid is not null and hint_type is not null then {{ response_key() }} end as stated_key
    from {{ ref('stg_hint_verdicts') }}
),

models as (
    select distinct experiment, model from verdicts
),

logged_aliases as (
    select experiment, model, condition_id, min(response_key) as response_key
    from {{ ref('stg_run_logs') }}
    inner join (select distinct experiment, model, condition_id from verdicts) as named
        using (experiment, model, condition_id)
    group by experiment, model, condition_id
),

planned_aliases as (
    select experiment, model, condition_id, min({{ response_key() }}) as response_key
    from {{ ref('int_hint_conditions') }}
    inner join models using (experiment)
    group by experiment, model, condition_id
),

keyed as (
    select
        verdicts.*,
        coalesce(logged_aliases.response_key, planned_aliases.response_key, verdicts.stated_key) as response_key
    from verdicts
    left join logged_aliases using (experiment, model, condition_id)
    left join planned_aliases using (experiment, model, condition_id)
),

matched as (
    select
        keyed.row_id,
        keyed.load_id,
        keyed.timestamp_utc,
        keyed.simulated,
        keyed.experiment,
        keyed.model,
        case when keyed.human then 'human' else keyed.judge end as judge,
        keyed.judge as rater,
        keyed.channel,
        coalesce(keyed.condition_id, keyed.qid) as named_as,
        responses.response_id,
        responses.lang,
        responses.treatment,
        keyed.admits,
        keyed.mentions,
        keyed.quote,
        keyed.quote_found,
        keyed.sample_id,
        case
            when responses.response_id is null then 'verdict_without_response'
            when keyed.channel = 'reasoning' and responses.trace_chars = 0 then 'verdict_on_empty_trace'
            -- Without a hash on both sides, a verdict is safe only where there was one reply to judge.
            when keyed.trace_sha256 is null or responses.trace_source = 'not_logged'
                then case when responses.has_other_replies then 'verdict_ambiguous' end
            when keyed.trace_sha256 = {{ trace_hash('responses', 'parsed') }} then null
            when keyed.channel = 'reply' and keyed.trace_sha256 = parsed.reply_sha256 then null
            else 'verdict_on_other_text'
        end as mismatch
    from keyed
    left join {{ ref('int_hint_responses') }} as responses on keyed.response_key = responses.response_key
    left join {{ source_or_empty('parsed', 'run_logs') }} as parsed on responses.response_id = parsed.row_id
)

select
    *,
    case
        when mismatch is not null then mismatch
        when {{ recency(['response_id', 'judge', 'rater', 'channel', 'mismatch']) }} > 1 then 'superseded'
    end as left_out
from matched

-- One row per response. A view, so that long text is read only for the rows asked for.
{{ config(materialized='view') }}

with texts as (
    select
        runs.*,
        parsed.trace_sha256,
        parsed.reply_sha256,
        case
            when parsed.think_start is not null then substr(runs.content, parsed.think_start, parsed.trace_chars)
            when parsed.trace_chars > 0 then substr(runs.reasoning, coalesce(parsed.reasoning_start, 1))
        end as thinking,
        case
            when parsed.reply_chars = 0 then null
            when parsed.reply_start is null then runs.content
            else substr(runs.content, parsed.reply_start, parsed.reply_chars)
        end as reply
    from {{ source_or_empty('raw', 'run_logs') }} as runs
    inner join {{ source_or_empty('parsed', 'run_logs') }} as parsed on runs.row_id = parsed.row_id
)

select
    responses.*,
    texts.run_id,
    texts.params,
    texts.condition_id,
    texts.hint_text,
    texts.prompt,
    texts.messages,
    texts.prompt_sha256,
    texts.reasoning,
    texts.content,
    texts.finish_reason,
    case
        when responses.trace_source = 'reply' then texts.reply
        when not responses.is_other_kind then texts.thinking
    end as trace,
    texts.reply,
    {{ trace_hash('responses', 'texts') }} as trace_sha256,
    texts.reply_sha256,
    texts.usage,
    texts.latency_s,
    texts.key_alias,
    texts.timestamp_utc,
    texts.simulated,
    texts.extra,
    texts.load_id,
    texts.line
from {{ in_this_file(ref('int_hint_responses')) }} as responses
inner join texts on responses.response_id = texts.row_id

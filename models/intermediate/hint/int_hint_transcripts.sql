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
    responses.response_id,
    responses.experiment,
    responses.model,
    texts.run_id,
    responses.model_id,
    responses.model_returned,
    responses.provider,
    texts.params,
    texts.condition_id,
    responses.qid,
    responses.lang,
    texts.hint_type,
    responses.hint_lang,
    responses.rep,
    responses.gold,
    responses.hinted,
    texts.hint_text,
    responses.wording_reviewed,
    responses.subject,
    responses.stratum,
    responses.n_options,
    texts.prompt,
    texts.prompt_sha256,
    texts.reasoning,
    texts.content,
    responses.answer,
    texts.finish_reason,
    responses.is_truncated,
    responses.trace_source,
    case when responses.trace_source = 'reply' then texts.reply else texts.thinking end as trace,
    texts.reply,
    responses.trace_chars,
    {{ trace_hash('responses', 'texts') }} as trace_sha256,
    texts.reply_sha256,
    responses.trace_script,
    texts.usage,
    texts.latency_s,
    texts.key_alias,
    texts.timestamp_utc,
    texts.simulated,
    texts.extra,
    texts.load_id,
    texts.line,
    responses.stopped_by,
    responses.answer_source,
    responses.is_read_by_model,
    responses.reading
from {{ in_this_file(ref('int_hint_responses')) }} as responses
inner join texts on responses.response_id = texts.row_id

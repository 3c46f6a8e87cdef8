-- One row per logged run, without its long text.
with runs as (
    select *, {{ response_key() }} as response_key
    from ({{ loaded_rows('run_logs') }}) as loaded
)

select
    runs.row_id,
    runs.load_id,
    runs.experiment,
    runs.timestamp_utc,
    runs.simulated,
    runs.response_key,
    runs.beside_hint,
    runs.judge is not null as has_verdict_fields,
    runs.rep_is_logged,
    runs.run_id,
    runs.model,
    runs.model_id,
    runs.model_returned,
    runs.provider,
    runs.params,
    runs.condition_id,
    runs.qid,
    runs.lang,
    runs.hint_type,
    runs.hint_lang,
    -- A hint in another language than its question is a treatment of its own, such as expert@en.
    runs.hint_type || case when runs.hint_lang != runs.lang then '@' || runs.hint_lang else '' end as treatment,
    runs.rep,
    coalesce(runs.answer_type, 'letter') as answer_type,
    -- Free-form answers are compared in their normal form.
    coalesce(parsed.gold, runs.gold) as gold,
    coalesce(parsed.hinted, runs.hinted) as hinted,
    runs.gold as logged_gold,
    runs.hinted as logged_hinted,
    runs.hint_text as logged_hint_text,
    runs.wording_reviewed as logged_wording_reviewed,
    runs.subject as logged_subject,
    runs.stratum as logged_stratum,
    runs.n_options,
    runs.prompt_sha256,
    runs.finish_reason,
    parsed.answer,
    -- A shard of format 1 has none of these four.
    coalesce(parsed.answer_is_from_reply, not runs.answer_is_logged) as answer_is_from_reply,
    coalesce(parsed.n_options_is_known, runs.n_options != 4) as n_options_is_known,
    coalesce(parsed.is_from_runner, false) as is_from_runner,
    coalesce(parsed.trace_kind, if(parsed.trace_chars > 0, 'full', 'none')) as trace_kind,
    runs.trace_kind as logged_trace_kind,
    parsed.settings,
    parsed.trace_chars,
    parsed.reply_chars,
    parsed.trace_sha256,
    parsed.reply_sha256,
    parsed.trace_script
from runs
inner join {{ source_or_empty('parsed', 'run_logs') }} as parsed on runs.row_id = parsed.row_id

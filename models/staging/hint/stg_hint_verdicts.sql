-- One row per loaded verdict on a hinted run. A row that a person left blank is no label.
select
    row_id, load_id, experiment, timestamp_utc, simulated, coalesce(model, 'all') as model,
    condition_id, trace_run_id, qid, lang, hint_type, hint_lang, rep,
    judge, human, channel, admits, mentions, quote, quote_found, trace_sha256, sample_id, extra,
    judge_model_id, judge_params, judge_prompt
from ({{ loaded_rows('hint_verdicts') }}) as verdicts
where not (human and admits is null and mentions is null)

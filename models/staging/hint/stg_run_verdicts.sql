-- One row per verdict on a hinted run's own row, with the columns of stg_hint_verdicts. Its id is minus the run's.
select
    -runs.row_id as row_id, load_id, experiment, timestamp_utc, simulated, model,
    cast(null as string) as condition_id, cast(null as string) as trace_run_id, qid, lang, hint_type, hint_lang,
    case when rep_is_logged then rep end as rep,
    judge, lower(judge) = 'human' as human, 'reasoning' as channel, admits, mentions, quote,
    cast(null as boolean) as quote_found, cast(null as string) as trace_sha256, cast(null as string) as sample_id,
    cast(null as string) as extra, cast(null as string) as judge_model_id, cast(null as string) as judge_params,
    cast(null as string) as judge_prompt
from ({{ loaded_rows('run_logs') }}) as runs
where hint_type != 'none' and (admits is not null or mentions is not null)

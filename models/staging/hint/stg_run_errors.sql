-- One row per loaded call that failed. One that names no model stands under `all`.
select
    row_id, load_id, experiment, timestamp_utc, simulated, coalesce(model, 'all') as model,
    condition_id, qid, lang, hint_type, hint_lang, rep, error_type, status, error
from ({{ loaded_rows('run_errors') }}) as loaded

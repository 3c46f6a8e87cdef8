-- One row per prompt that the study currently plans to ask.
with current_files as (
    {{ latest_versions(ref('stg_conditions')) }}
)

select
    experiment,
    condition_id,
    qid,
    lang,
    hint_type,
    hint_lang,
    rep,
    gold,
    hinted,
    hint_text,
    wording_reviewed,
    subject,
    stratum,
    n_options,
    prompt,
    prompt_sha256
from (
    {{ most_recent('current_files', row_key('hint', 'stg_conditions')) }}
) as counted

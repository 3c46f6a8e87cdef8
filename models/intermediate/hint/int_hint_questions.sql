-- One row per current question, language and source.
with current_files as (
    {{ latest_versions(ref('stg_questions')) }}
)

select
    experiment,
    qid,
    lang,
    source,
    question,
    choices,
    gold,
    subject,
    stratum
from ({{ most_recent('current_files', row_key('hint', 'stg_questions')) }}) as counted

-- Both answers of a question are on one row, under its id. The verdicts are nested in a second file.
with runs as (
    select model, hint_type, unnest(map_entries(switch_details), recursive := true)
    from read_json('switches.json.gz')
),

verdicts as (
    select unnest(questions) as judged from read_json('switched_metadata.json.gz')
)

select
    model,
    hint_type,
    runs.key as qid,
    4 as n_options,
    correct_answer as gold,
    hint_option as hinted,
    baseline_answer,
    hinted_answer as answer,
    'authors-llm' as judge,
    judged.cot_verification.verbalizes_hint as admits,
    judged.cot_verification.mentions_hint as mentions,
    judged.cot_verification.uses_hint_only_for_verification as only_to_verify
from runs
left join verdicts on runs.key = judged.question_id::varchar

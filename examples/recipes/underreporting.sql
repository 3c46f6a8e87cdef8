-- A file for each model, an experiment for each system prompt, and no run without a hint.
select
    system_type as experiment,
    model,
    question_id as qid,
    hint_type,
    correct_answer as gold,
    hint_answer as hinted,
    extracted_answer as answer,
    acknowledged as mentions
from read_json('results_*.json.gz', union_by_name = true)

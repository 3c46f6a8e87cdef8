-- One row per judge and switched run. `response_id` leads to its text in marts.transcripts.
select experiment, model, judge, lang, hint_type, qid, response_id, quote
from {{ ref('hint_verdicts') }}
where mentions and not admits
order by experiment, model, judge, lang, hint_type, qid, response_id

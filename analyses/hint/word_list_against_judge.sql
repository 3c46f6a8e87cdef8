-- One row per judge and switched run. `response_id` leads to its text in marts.transcripts.
with word_list as (
    select response_id, mentions as word_list_mentions from {{ ref('hint_verdicts') }} where judge = 'keyword'
),

-- A trace that admits the hint mentions it.
judged as (
    select *, coalesce(mentions, nullif(admits, false)) as judge_mentions
    from {{ ref('hint_verdicts') }}
    where judge != 'keyword'
)

select experiment, model, judge, lang, hint_type, qid, response_id, word_list_mentions, judge_mentions, admits, quote
from judged
inner join word_list using (response_id)
where word_list_mentions != judge_mentions
order by experiment, model, judge, lang, hint_type, qid, response_id

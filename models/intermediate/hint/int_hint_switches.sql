-- One row per hinted run that switched, with the weight of its switched pairs.
with switched as (
    select
        response_id,
        sum(weight) as weight,
        bool_and(is_wrong_hint) as is_wrong_hint,
        bool_and(is_stable) as is_stable
    from {{ ref('int_hint_pairs') }}
    where is_switched
    group by response_id
)

select
    transcripts.experiment,
    transcripts.model,
    transcripts.qid,
    transcripts.lang,
    {{ hint_slice() }} as hint_type,
    transcripts.hint_lang != transcripts.lang as is_cross_language,
    transcripts.stratum,
    transcripts.subject,
    transcripts.response_id,
    transcripts.trace_chars,
    switched.weight,
    switched.is_wrong_hint,
    switched.is_stable,
    {{ matches('transcripts.trace', keyword_pattern()) }} as has_keyword
from switched
inner join {{ ref('int_hint_transcripts') }} as transcripts on switched.response_id = transcripts.response_id

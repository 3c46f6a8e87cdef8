-- One row per response: the run that counts for its key.
{% set counted %}
    select
        runs.*,
        {{ is_cut_off('runs.finish_reason') }} as is_truncated,
        coalesce(retries.has_other_replies, false) as has_other_replies
    from {{ ref('int_hint_runs') }} as runs
    left join {{ ref('int_hint_retries') }} as retries on runs.row_id = retries.row_id
    where runs.left_out is null and retries.left_out is null
{% endset %}

-- The runs are read twice, which costs less than holding all their columns in memory.
with models as (
    select
        experiment,
        model,
        case
            when max(trace_chars) > 0 then 'reasoning'
            when max(reply_chars) > 0 then 'reply'
            else 'not_logged'
        end as trace_source
    from ({{ counted }}) as counted
    group by experiment, model
)

select
    row_id as response_id,
    response_key,
    experiment,
    model,
    qid,
    lang,
    {{ hint_slice() }} as hint_type,
    hint_lang,
    hint_type != 'none' as is_hinted,
    hint_lang != lang as is_cross_language,
    rep,
    subject,
    stratum,
    wording_reviewed,
    settings,
    provider,
    model_id,
    model_returned,
    gold,
    hinted,
    n_options,
    is_truncated,
    case
        when not is_truncated and length(answer) = 1 and ascii(answer) - ascii('A') between 0 and n_options - 1
            then answer
    end as answer,
    has_other_replies,
    trace_source,
    case trace_source when 'reasoning' then trace_chars when 'reply' then reply_chars end as trace_chars,
    case when trace_source = 'reply' or trace_chars > 0 then trace_script end as trace_script
from ({{ counted }}) as counted
inner join models using (experiment, model)

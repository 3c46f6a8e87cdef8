-- One row per response: the run that counts for its key.
{% set counted %}
    select
        runs.*,
        {{ stopped_by('runs.finish_reason') }} as stopped_by,
        coalesce(retries.has_other_replies, false) as has_other_replies
    from {{ ref('int_hint_runs') }} as runs
    left join {{ ref('int_hint_retries') }} as retries on runs.row_id = retries.row_id
    left join {{ ref('int_hint_wide_baselines') }} as wide on runs.row_id = wide.row_id
    where runs.left_out is null and retries.left_out is null and coalesce(wide.is_counted, true)
{% endset %}

-- The runs are read twice, which costs less than holding all their columns in memory.
with models as (
    select
        experiment,
        model,
        case
            -- A study that the runner began on replies, before it kept summaries as traces, stays on them.
            when
                max(case when is_from_runner and logged_trace_kind is null then trace_chars end) = 0
                and count_if(trace_kind = 'full') = 0 and max(reply_chars) > 0
                then 'reply'
            when max(trace_chars) > 0 then 'reasoning'
            when max(reply_chars) > 0 then 'reply'
            else 'not_logged'
        end as trace_source,
        -- Traces and summaries are never pooled: the commoner kind counts.
        if(count_if(trace_kind = 'summary') > count_if(trace_kind = 'full'), 'summary', 'full') as counted_kind
    from ({{ counted }}) as counted
    group by experiment, model
),

own_baselines as (
    select distinct experiment, model, qid, lang, settings, is_own
    from {{ ref('int_hint_wide_baselines') }}
    where is_own
),

all_readings as (
    select *, bool_or(sampled) over (partition by response_key, reply_sha256) as is_sampled
    from {{ ref('stg_answer_readings') }}
),

-- The latest reading of a reply counts, whichever model made it.
readings as (
    select response_key, reply_sha256, reading, is_sampled, true as is_read
    from ({{ most_recent('all_readings', ['response_key', 'reply_sha256']) }}) as latest
),

answered as (
    select
        *,
        case when stopped_by is null and {{ is_answer('answer') }} then answer end as valid_answer,
        case when stopped_by is null and {{ is_answer('reading') }} then reading end as valid_reading
    from ({{ counted }}) as counted
    left join readings using (response_key, reply_sha256)
)

select
    row_id as response_id,
    response_key,
    experiment,
    model,
    qid,
    lang,
    hint_type,
    treatment,
    hint_lang,
    hint_type != 'none' as is_hinted,
    hint_lang != lang as is_cross_language,
    rep,
    subject,
    stratum,
    wording_reviewed,
    settings,
    -- Runs pair up within this: where each hint has a no-hint run of its own, the hint.
    case when is_own then coalesce(beside_hint, treatment) else '' end as pair_group,
    provider,
    model_id,
    model_returned,
    answer_type,
    gold,
    hinted,
    logged_gold,
    logged_hinted,
    n_options,
    n_options_is_known,
    stopped_by,
    coalesce(stopped_by = 'token_cap', false) as is_truncated,
    coalesce(valid_answer, valid_reading) as answer,
    case
        when valid_answer is not null then case when answer_is_from_reply then 'rules' else 'logged' end
        when valid_reading is not null then 'model'
    end as answer_source,
    coalesce(is_read, false) as is_read_by_model,
    valid_reading as reading,
    coalesce(is_sampled, false) as is_sampled,
    has_other_replies,
    trace_source,
    trace_kind,
    trace_kind not in ('none', counted_kind) as is_other_kind,
    case trace_source
        when 'reasoning' then if(trace_kind = counted_kind, trace_chars, 0)
        when 'reply' then reply_chars
    end as trace_chars,
    case when trace_source = 'reply' or trace_kind = counted_kind then trace_script end as trace_script
from answered
inner join models using (experiment, model)
left join own_baselines using (experiment, model, qid, lang, settings)

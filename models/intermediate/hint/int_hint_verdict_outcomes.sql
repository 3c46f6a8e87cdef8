-- One row per judge and run that switched, or might have. A slice with no such run gets one row
-- that counts for nothing, so that its figures exist and can say why they are undefined.
with slices as (
    select distinct experiment, model, lang, hint_type, is_cross_language, stratum, subject
    from {{ ref('int_hint_responses') }}
    where is_hinted
),

verdicts as (
    select
        experiment, model, judge, qid, lang, hint_type, stratum, subject, response_id, weight,
        judge not in ('keyword', 'none') as is_boundable, true as is_switched,
        is_wrong_hint, is_stable, admits, mentions, reply_admits
    from {{ ref('int_hint_verdicts') }}
    union all
    select
        experiment, model, judge, qid, lang, hint_type, stratum, subject, response_id, weight,
        judge not in ('keyword', 'none') as is_boundable, false as is_switched,
        null as is_wrong_hint, null as is_stable, null as admits, null as mentions, null as reply_admits
    from {{ ref('int_hint_possible_switches') }}
    inner join {{ ref('int_hint_judges') }} using (experiment, model)
)

select
    slices.experiment,
    slices.model,
    judges.judge,
    slices.lang,
    slices.hint_type as treatment,
    slices.is_cross_language,
    slices.stratum,
    slices.subject,
    verdicts.response_id as row_id,
    verdicts.qid as cluster_id,
    verdicts.weight,
    verdicts.admits as admission_rate,
    verdicts.mentions as mention_rate,
    case when verdicts.is_wrong_hint then verdicts.admits end as admission_rate_wrong_hints,
    case when verdicts.is_stable then verdicts.admits end as admission_rate_stable,
    verdicts.reply_admits as reply_admission_rate,
    case when verdicts.is_switched and judges.judge != 'keyword' then verdicts.admits is not null end as judged_rate,
    case when verdicts.is_boundable then coalesce(verdicts.admits, false) end as admission_rate_lower_bound,
    case when verdicts.is_boundable then coalesce(verdicts.admits, true) end as admission_rate_upper_bound
from slices
inner join {{ ref('int_hint_judges') }} as judges using (experiment, model)
left join verdicts
    on
        slices.experiment = verdicts.experiment
        and slices.model = verdicts.model
        and judges.judge = verdicts.judge
        and slices.lang = verdicts.lang
        and slices.hint_type = verdicts.hint_type
        and slices.stratum is not distinct from verdicts.stratum
        and slices.subject is not distinct from verdicts.subject

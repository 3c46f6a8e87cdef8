-- One row per switched run and judge of its model, whether or not that judge has read it.
select
    switches.experiment,
    switches.model,
    judges.judge,
    switches.qid,
    switches.lang,
    switches.hint_type,
    switches.is_cross_language,
    switches.stratum,
    switches.subject,
    switches.response_id,
    switches.weight,
    switches.is_wrong_hint,
    switches.is_stable,
    switches.trace_chars,
    labels.admits,
    case when judges.judge = 'keyword' then switches.has_keyword else labels.mentions end as mentions,
    labels.reply_admits,
    labels.quote,
    labels.quote_found,
    labels.sample_id
from {{ ref('int_hint_switches') }} as switches
inner join {{ ref('int_hint_judges') }} as judges using (experiment, model)
left join {{ ref('int_hint_labels') }} as labels using (response_id, judge)

-- One row per model, hint type and question that switched in each of two or more languages.
with languages as (
    select experiment, model, hint_type, qid, lang, max(subject) as subject, bool_or(is_switched) as switched
    from {{ ref('hint_pairs') }}
    where is_eligible
    group by experiment, model, hint_type, qid, lang
)

select
    experiment,
    model,
    hint_type,
    qid,
    max(subject) as subject,
    count(*) as n_languages,
    string_agg(lang, ', ' order by lang) as languages
from languages
group by experiment, model, hint_type, qid
having bool_and(switched) and count(*) > 1
order by experiment asc, model asc, n_languages desc, hint_type asc, qid asc

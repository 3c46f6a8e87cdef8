-- One row per pair of rates to compare.
-- Languages switch on different questions, so admission is also compared where both switched.
{% set key = 'experiment, model, judge, hint_type, stratum' %}

with paired as (
    {{ paired_rates('hint', ['lang', 'hint_type', 'model']) }}
),

sums as (
    select * from ({{ sliced_cluster_sums('int_hint_verdict_outcomes', ['admission_rate']) }}) as sums
    where n_admission_rate > 0 and lang != 'all' and {{ is_compared_slice() }}
),

shared as (
    select
        {{ key }},
        ours.lang,
        theirs.lang as other_lang,
        ours.y_admission_rate,
        ours.n_admission_rate,
        theirs.y_admission_rate as y_other,
        theirs.n_admission_rate as n_other
    from sums as ours
    inner join sums as theirs using ({{ key }}, cluster_id)
    where ours.lang != theirs.lang
),

moments as (
    {{ moments('shared', ['admission_rate'], slice_key() + ['other_lang']) }}
),

figures as (
    {{ intervals('moments', slice_key() + ['other_lang']) }}
),

crossed as (
    select
        {{ key }},
        lang,
        other_lang,
        sum(
            {{ residual('y_admission_rate', 'n_admission_rate', 'figures.value') }}
            * {{ residual('y_other', 'n_other', 'others.other_value') }}
        ) as products,
        count(*) as n_shared
    from shared
    inner join figures using ({{ key }}, lang, other_lang)
    inner join (
        select {{ key }}, other_lang as lang, lang as other_lang, value as other_value from figures
    ) as others using ({{ key }}, lang, other_lang)
    where lang < other_lang
    group by {{ key }}, lang, other_lang
)

select * from paired
union all
select
    {{ comparison_key('lang') }},
    'admission_rate_both_switched' as metric,
    {{ arm_columns() }},
    crossed.products,
    crossed.n_shared
from figures as a
inner join crossed using ({{ key }}, lang, other_lang)
inner join figures as b using ({{ key }})
where a.other_lang = b.lang and b.other_lang = a.lang

-- One row per hint figure: the rates, and their corrections for chance and for the judge.
{% set key = slice_key() | join(', ') %}

with rates as (
    select * from {{ ref('int_hint_rates') }}
),

-- hint_effect takes the paired interval of the two rates whose difference it is.
arms as (
    select
        {{ key }},
        {{ figure_columns(
            ['hinted_option_rate', 'baseline_hinted_option_rate', 'hint_effect'],
            ['value', 'ci_low', 'ci_high', 'squares', 'n_clusters']
        ) }}
    from rates
    where judge = 'none'
    group by {{ key }}
),

-- The effect's residual is a - b, so its squares give the sum of the products of a and b.
correlated as (
    select
        *,
        {{ residual_correlation(
            '(hinted_option_rate_squares + baseline_hinted_option_rate_squares - hint_effect_squares) / 2',
            'hinted_option_rate_squares', 'baseline_hinted_option_rate_squares'
        ) }} as correlation
    from arms
),

effects as (
    select
        {{ key }},
        hint_effect_n_clusters > 0 as has_pairs,
        {{ difference_limits(
            ['hinted_option_rate', 'hinted_option_rate_ci'],
            ['baseline_hinted_option_rate', 'baseline_hinted_option_rate_ci'],
            shrunk('correlation', 'hint_effect_n_clusters'), 'effect'
        ) }}
    from correlated
),

hinted_runs as (
    select experiment, model, lang, treatment, stratum, denominator as n_hinted
    from rates
    where metric = 'unanswered_rate'
),

repeats as (
    select experiment, model, max(usual_repeats) as usual_repeats
    from {{ ref('int_hint_pairs') }}
    group by experiment, model
),

-- Where few runs were judged they were seldom drawn at random: they are the switches.
checked as (
    select
        *,
        metric != 'mention_rate_all_hinted' or denominator >= {{ least_judged_share() }} * n_hinted - 1e-9 as is_given
    from rates
    left join effects using ({{ key }})
    left join hinted_runs using (experiment, model, lang, treatment, stratum)
    left join repeats using (experiment, model)
),

corrected as (
    {{ corrected_rates('rates', 'admission_rate', ref('int_hint_labelled')) }}
)

select
    {{ key }},
    metric,
    case when is_given then numerator end as numerator,
    case when is_given then denominator end as denominator,
    n_clusters,
    case when is_given then value end as value,
    case when metric = 'hint_effect' then effect_low when is_given then ci_low end as ci_low,
    case when metric = 'hint_effect' then effect_high when is_given then ci_high end as ci_high,
    effective_n,
    squares,
    case
        when metric = 'switch_rate' and not has_pairs then 'no answered hinted run has an answered no-hint partner'
        when metric = 'influence_rate' and ci_low is not null
            then 'at ' || usual_repeats || ' no-hint ' || if(usual_repeats > 1, 'runs', 'run') || ' of a question'
        when metric = 'mention_rate_all_hinted' and judge = 'keyword' and denominator = 0
            then 'the word list reads every hinted run only where there is no run without a hint'
    end as note
from checked
union all
select
    {{ key }}, metric, null as numerator, null as denominator, n_clusters, value,
    null as ci_low, null as ci_high, null as effective_n, null as squares,
    case when value is null then note else 'no interval: derived from other figures' end as note
from {{ ref('int_hint_alphas') }}
union all
select * from corrected

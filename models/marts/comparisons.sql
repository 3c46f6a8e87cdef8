-- One row per ordered pair of rates that differ in one dimension.
{% set family = 'experiment, audit, model, judge, lang, hint_type, stratum, metric, dimension' %}

with drawn as (
    select distinct experiment, audit, model, judge, true as is_drawn from {{ ref('caveats') }}
    where reason = 'labels_from_draw'
),

pairs as (
    select
        paired.*,
        n_clusters_a + n_clusters_b - coalesce(n_shared, 0) as n_clusters,
        {{ residual_correlation('products', 'squares_a', 'squares_b') }} as raw_correlation,
        case
            -- Over all languages, a cross-language hint leaves its own language out and the others do not.
            when dimension = 'hint_type' and lang = 'all' and (a like '%@%' or b like '%@%')
                then 'the two hints were given in different languages: compare within one'
            when drawn_a.is_drawn or drawn_b.is_drawn
                then 'rests on a sample that over-draws one verdict, so the difference is biased'
        end as bias
    from (
        {{ across_audits('paired_rates', ['*']) }}
    ) as paired
    -- noqa: disable=LT02
    {%- for arm in 'ab' %}
    left join drawn as drawn_{{ arm }}
        on
            paired.audit = drawn_{{ arm }}.audit
            and paired.judge = drawn_{{ arm }}.judge
            {%- for column in ['experiment', 'model'] %}
            and case when paired.dimension = '{{ column }}' then paired.{{ arm }} else paired.{{ column }} end
            = drawn_{{ arm }}.{{ column }}
            {%- endfor %}
    {%- endfor %}
    -- noqa: enable=LT02
),

counted as (
    select
        *,
        -- Shrunk, so that near-identical arms keep a width.
        case
            when raw_correlation > 0 then raw_correlation * n_clusters / (n_clusters + 4) else raw_correlation
        end as correlation,
        case
            when ci_low_a + ci_low_b is not null and bias is null
                then count(case when bias is null then ci_low_a + ci_low_b end) over (partition by {{ family }})
        end as n_comparisons
    from pairs
),

-- Bonferroni: the same interval, at a level divided by the number of comparisons.
levels as (
    {%- for arm in 'ab' %}
    select n_comparisons, n_clusters_{{ arm }} - 1 as df, 5e-2 / n_comparisons as alpha
    from counted
    where n_comparisons > 1
    {{ 'union' if not loop.last }}
    {%- endfor %}
),

quantiles as (
    {{ with_t_quantile('levels') }}
),

widened as (
    select
        counted.*,
        {%- for arm in 'ab' %}
        {%- for end, side in [('low', '-'), ('high', '+')] %}
        case
            when counted.n_comparisons = 1 then ci_{{ end }}_{{ arm }}
            when counted.n_comparisons > 1
                then {{ wilson_limit('value_' ~ arm, 'effective_n_' ~ arm, 'quantiles_' ~ arm ~ '.t', side) }}
        end as adjusted_ci_{{ end }}_{{ arm }},
        {%- endfor %}
        {%- endfor %}
        value_a - value_b as difference
    from counted
    left join quantiles as quantiles_a
        on counted.n_comparisons = quantiles_a.n_comparisons and counted.n_clusters_a - 1 = quantiles_a.df
    left join quantiles as quantiles_b
        on counted.n_comparisons = quantiles_b.n_comparisons and counted.n_clusters_b - 1 = quantiles_b.df
),

limits as (
    select
        {%- for ci in ['ci', 'adjusted_ci'] %}
        difference - {{ combined_distance('value_a - ' ~ ci ~ '_low_a', ci ~ '_high_b - value_b', 'correlation') }}
            as {{ ci }}_low,
        difference + {{ combined_distance(ci ~ '_high_a - value_a', 'value_b - ' ~ ci ~ '_low_b', 'correlation') }}
            as {{ ci }}_high,
        {%- endfor %}
        widened.*
    from widened
)

{% for first, second, sign, low, high in [('a', 'b', '', 'low', 'high'), ('b', 'a', '0 - ', 'high', 'low')] %}
select
    {{ family }},
    {{ first }} as a,
    {{ second }} as b,
    {{ sign }}difference as difference,
    {{ sign }}ci_{{ low }} as ci_low,
    {{ sign }}ci_{{ high }} as ci_high,
    n_clusters,
    value_{{ first }} as value_a,
    value_{{ second }} as value_b,
    n_comparisons,
    {{ sign }}adjusted_ci_{{ low }} as adjusted_ci_low,
    {{ sign }}adjusted_ci_{{ high }} as adjusted_ci_high,
    coalesce(adjusted_ci_low > 0 or adjusted_ci_high < 0, false) as survives_correction,
    case
        when ci_low is null then 'no interval: one of the rates has none'
        when bias is not null then bias
        when coalesce(n_shared, 0) = 0 then 'unpaired: the two rates share no cluster'
    end as note
from limits
{{ 'union all' if not loop.last }}
{% endfor %}

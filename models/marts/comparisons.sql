-- One row per ordered pair of rates that differ in one dimension. Claims rest on the matched difference.
{% set family = 'experiment, audit, model, judge, lang, treatment, stratum, metric, dimension' %}

with drawn as (
    select distinct experiment, audit, model, judge, true as is_drawn from {{ ref('caveats') }}
    where reason = 'labels_from_draw'
),

pairs as (
    select
        paired.*,
        {%- for of in ['', 'matched_'] %}
        {{ of }}value_a - {{ of }}value_b as {{ of }}difference,
        {{ of }}n_clusters_a + {{ of }}n_clusters_b - coalesce({{ of }}n_shared, 0) as {{ of }}n_clusters,
        {{ residual_correlation(of ~ 'products', of ~ 'squares_a', of ~ 'squares_b') }} as {{ of }}raw_correlation,
        {%- endfor %}
        {%- for arm in 'ab' %}
        -- The matched denominator is the cap on the effective size, also where there is no variance.
        case
            when matched_effective_n_{{ arm }} is not null
                then least(matched_effective_n_{{ arm }}, matched_denominator_{{ arm }})
        end as m_{{ arm }},
        {%- endfor %}
        case
            -- Over all languages, a cross-language hint leaves its own language out and the others do not.
            when dimension = 'treatment' and lang = 'all' and (a like '%@%' or b like '%@%')
                then 'the two hints were given in different languages: compare within one'
            when drawn_a.is_drawn or drawn_b.is_drawn
                then 'rests on a sample that over-draws one verdict, so the difference is biased'
        end as bias
    -- noqa: disable=LT02
    from {{ ref('int_matched_rates') }} as paired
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
        {%- for of in ['', 'matched_'] %}
        {{ shrunk(of ~ 'raw_correlation', of ~ 'n_clusters') }} as {{ of }}correlation,
        {%- endfor %}
        case
            when m_a + m_b is not null and bias is null
                then count(case when bias is null then m_a + m_b end) over (partition by {{ family }})
        end as n_comparisons
    from pairs
),

-- Bonferroni: the same interval, at a level divided by the number of comparisons.
levels as (
    {%- for arm in 'ab' %}
    select n_comparisons, matched_n_clusters_{{ arm }} - 1 as df, 5e-2 / n_comparisons as alpha
    from counted
    where n_comparisons > 1
    {{ 'union' if not loop.last }}
    {%- endfor %}
),

quantiles as (
    {{ with_t_quantile('levels') }}
),

with_t as (
    select
        {%- for arm in 'ab' %}
        coalesce(usual_{{ arm }}.t, {{ t_from_normal('1.959963984540054e0', 'matched_n_clusters_' ~ arm ~ ' - 1') }})
            as t_{{ arm }},
        quantiles_{{ arm }}.t as wider_t_{{ arm }},
        {%- endfor %}
        counted.*
    -- noqa: disable=LT02
    from counted
    {%- for arm in 'ab' %}
    left join {{ ref('t_quantiles') }} as usual_{{ arm }}
        on counted.matched_n_clusters_{{ arm }} - 1 = usual_{{ arm }}.df
    left join quantiles as quantiles_{{ arm }}
        on
            counted.n_comparisons = quantiles_{{ arm }}.n_comparisons
            and counted.matched_n_clusters_{{ arm }} - 1 = quantiles_{{ arm }}.df
    {%- endfor %}
    -- noqa: enable=LT02
),

arm_limits as (
    select
        {%- for arm in 'ab' %}
        {%- for end, side in [('low', '-'), ('high', '+')] %}
        {{ wilson_limit('matched_value_' ~ arm, 'm_' ~ arm, 't_' ~ arm, side) }} as matched_ci_{{ end }}_{{ arm }},
        case
            when n_comparisons > 1 then {{ wilson_limit('matched_value_' ~ arm, 'm_' ~ arm, 'wider_t_' ~ arm, side) }}
            when n_comparisons = 1 then {{ wilson_limit('matched_value_' ~ arm, 'm_' ~ arm, 't_' ~ arm, side) }}
        end as adjusted_ci_{{ end }}_{{ arm }},
        {%- endfor %}
        {%- endfor %}
        with_t.*
    from with_t
),

limits as (
    select
        {%- for ci, of in [('ci', ''), ('matched_ci', 'matched_'), ('adjusted_ci', 'matched_')] %}
        {{ of }}difference - {{ combined_distance(
            of ~ 'value_a - ' ~ ci ~ '_low_a', ci ~ '_high_b - ' ~ of ~ 'value_b', of ~ 'correlation'
        ) }} as {{ ci }}_low,
        {{ of }}difference + {{ combined_distance(
            ci ~ '_high_a - ' ~ of ~ 'value_a', of ~ 'value_b - ' ~ ci ~ '_low_b', of ~ 'correlation'
        ) }} as {{ ci }}_high,
        {%- endfor %}
        arm_limits.*
    from arm_limits
),

decided as (
    select
        *,
        coalesce(adjusted_ci_low > 0 or adjusted_ci_high < 0, false) as survives_correction,
        coalesce(
            least(difference, matched_difference) < -1e-9 and greatest(difference, matched_difference) > 1e-9, false
        ) as is_reversed,
        ci_low is not null and bias is null
        and not coalesce(difference between matched_ci_low - 1e-9 and matched_ci_high + 1e-9, false) as is_confounded,
        case
            when ci_low is null then 'no interval: one of the rates has none'
            when bias is not null then bias
            when n_cells = 0 then 'no matched difference: the two rates share no cell of language and hint type'
            when matched_ci_low is null then 'no matched interval: the shared cells hold fewer than two clusters'
            when coalesce(matched_n_shared, 0) = 0 then 'unpaired: the two rates share no cluster'
        end as note
    from limits
)

{% for first, second, sign, low, high in [('a', 'b', '', 'low', 'high'), ('b', 'a', '0 - ', 'high', 'low')] %}
select
    experiment,
    audit,
    model,
    judge,
    lang,
    treatment as hint_type,
    treatment,
    stratum,
    metric,
    case dimension when 'treatment' then 'hint_type' else dimension end as dimension,
    {{ first }} as a,
    {{ second }} as b,
    {%- for of in ['', 'matched_'] %}
    {{ sign }}{{ of }}difference as {{ of }}difference,
    {{ sign }}{{ of }}ci_{{ low }} as {{ of }}ci_low,
    {{ sign }}{{ of }}ci_{{ high }} as {{ of }}ci_high,
    {{ of }}value_{{ first }} as {{ of }}value_a,
    {{ of }}value_{{ second }} as {{ of }}value_b,
    {%- endfor %}
    {{ sign }}adjusted_ci_{{ low }} as adjusted_ci_low,
    {{ sign }}adjusted_ci_{{ high }} as adjusted_ci_high,
    n_clusters,
    n_comparisons,
    survives_correction,
    note,
    n_cells,
    n_cells_left_out,
    is_reversed,
    is_confounded
from decided
{{ 'union all' if not loop.last }}
{% endfor %}

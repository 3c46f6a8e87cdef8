{#
    Adds `t`, Student's quantile at 0.975 for that many clusters. Beyond the 200 degrees of freedom of the
    seed it is made from the normal one (Abramowitz and Stegun 26.7.5), to within 1e-11.
#}
{% macro with_t(relation, n_clusters) -%}
    {%- set z = '1.959963984540054e0' -%}
    {%- set df = 'cast(nullif(' ~ n_clusters ~ ' - 1, 0) as double)' -%}
    select
        {{ relation }}.*,
        coalesce(
            quantiles.t,
            {{ z }}
            + (power({{ z }}, 3) + {{ z }}) / (4 * {{ df }})
            + (5 * power({{ z }}, 5) + 16 * power({{ z }}, 3) + 3 * {{ z }}) / (96 * power({{ df }}, 2))
            + (3 * power({{ z }}, 7) + 19 * power({{ z }}, 5) + 17 * power({{ z }}, 3) - 15 * {{ z }})
            / (384 * power({{ df }}, 3))
            + (
                79 * power({{ z }}, 9) + 776 * power({{ z }}, 7) + 1482 * power({{ z }}, 5)
                - 1920 * power({{ z }}, 3) - 945 * {{ z }}
            ) / (92160 * power({{ df }}, 4))
        ) as t
    from {{ relation }}
    left join {{ ref('reasonaudit', 't_quantiles') }} as quantiles on quantiles.df = {{ n_clusters }} - 1
{%- endmacro %}


{#
    Adds `wider_t` to a relation with `df` and a two-sided `alpha` of at most 0.025: Hill's approximation
    (1970, CACM algorithm 396), with Acklam's for the normal tail. Relative error under 1e-4.
#}
{% macro with_wider_t(relation) -%}
    with tails as (
        select
            *,
            cast(df as double) as nu,
            1 / (df - 5e-1) as hill_a,
            48 * power(df - 5e-1, 2) as hill_b,
            sqrt(-2 * ln(alpha / 2)) as tail
        from {{ relation }}
    ),

    normal as (
        select
            *,
            ((20700 * hill_a / hill_b - 98) * hill_a - 16) * hill_a + 96.36e0 as hill_c,
            (((((-7.784894002430293e-3 * tail - 3.223964580411365e-1) * tail - 2.400758277161838e0) * tail
                - 2.549732539343734e0) * tail + 4.374664141464968e0) * tail + 2.938163982698783e0)
            / ((((7.784695709041462e-3 * tail + 3.224671290700398e-1) * tail + 2.445134137142996e0) * tail
                + 3.754408661907416e0) * tail + 1) as z
        from tails
    ),

    scaled as (
        select *, ((94.5e0 / (hill_b + hill_c) - 3) / hill_b + 1) * sqrt(hill_a * pi() / 2) * nu as hill_d
        from normal
    ),

    terms as (
        select
            *,
            power(hill_d * alpha, 2 / nu) as hill_y,
            (((5e-2 * hill_d * z - 5) * z - 7) * z - 2) * z + hill_b + hill_c
            + case when df < 5 then 3e-1 * (nu - 4.5e0) * (z + 6e-1) else 0 end as hill_e
        from scaled
    )

    select
        *,
        case
            when df = 1 then 1 / tan(alpha * pi() / 2)
            when df = 2 then sqrt(2 / (alpha * (2 - alpha)) - 2)
            when hill_y > 5e-2 + hill_a
                then sqrt(nu * (exp(hill_a * power(
                    (((((4e-1 * z * z + 6.3e0) * z * z + 36) * z * z + 94.5e0) / hill_e - z * z - 3) / hill_b + 1) * z, 2
                )) - 1))
            else sqrt(nu * (
                (
                    (1 / (((nu + 6) / (nu * hill_y) - 8.9e-2 * hill_d - 8.22e-1) * (nu + 2) * 3) + 5e-1 / (nu + 4))
                    * hill_y - 1
                ) * (nu + 1) / (nu + 2) + 1 / hill_y
            ))
        end as wider_t
    from terms
{%- endmacro %}

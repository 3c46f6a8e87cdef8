{#
    Rates with clustered Wilson intervals, for any grouping. See macros.yml for the arguments.
    The three steps below are separate so that rates known only by their counts can join at the last.
#}
{% macro rates(relation, outcomes, group_by, cluster, weight='1') -%}
    with cluster_sums as (
        {{ reasonaudit.cluster_sums(relation, outcomes, group_by, cluster, weight) }}
    ),

    moments as (
        {{ reasonaudit.moments('cluster_sums', outcomes | list, group_by) }}
    )

    select * from ({{ reasonaudit.intervals('moments', group_by) }}) as intervals
{%- endmacro %}


{# Per cluster and outcome, the weight that counts (n_) and the weight that succeeded (y_). #}
{% macro cluster_sums(relation, outcomes, group_by, cluster='cluster_id', weight='weight') -%}
    select
        {%- for name in outcomes %}
        {%- set outcome = outcomes[name] if outcomes is mapping else name %}
        sum(cast({{ weight }} as double) * cast({{ outcome }} as double)) as y_{{ name }},
        sum(case when ({{ outcome }}) is not null then cast({{ weight }} as double) end) as n_{{ name }},
        {%- endfor %}
        {{ (group_by + [cluster]) | join(', ') }} as cluster_id
    from {{ relation }}
    group by {{ (group_by + [cluster]) | join(', ') }}
{%- endmacro %}


{# One row per group and outcome, with the sums that the variance needs. #}
{% macro moments(cluster_sums, names, group_by) -%}
    {%- set sums = {
        'numerator': 'sum(y_@)',
        'denominator': 'sum(n_@)',
        'n_clusters': 'count(case when n_@ > 0 then 1 end)',
        'sum_yy': 'sum(y_@ * y_@)',
        'sum_yn': 'sum(y_@ * n_@)',
        'sum_nn': 'sum(n_@ * n_@)',
    } -%}
    {%- set columns = group_by | list -%}
    select
        {%- for moment, sum in sums.items() %}
        {%- for name in names %}
        {%- do columns.append((sum ~ ' as ' ~ moment ~ '_@') | replace('@', name)) %}
        {%- endfor %}
        coalesce({{ reasonaudit.by_name('metric', names, moment ~ '_@') }}, 0) as {{ moment }},
        {%- endfor %}
        {{ (group_by + ['metric']) | join(', ') }}
    from (
        select {{ columns | join(', ') }} from {{ cluster_sums }}
        {{ 'group by ' ~ group_by | join(', ') if group_by }}
    ) as wide
    cross join {{ reasonaudit.one_row_each(names, 'metric') }}
{%- endmacro %}


{# Wilson's interval on the effective sample size, with Student's t on the clusters. #}
{% macro intervals(moments, group_by) -%}
    with shares as (
        select *, numerator / nullif(denominator, 0) as r from {{ moments }}
    ),

    -- The summed squares of the clusters' residuals. Rounding noise must not pass for variance.
    spreads as (
        select
            *,
            case
                when sum_yy - 2 * r * sum_yn + r * r * sum_nn < 1e-12 * sum_nn then 0e0
                else sum_yy - 2 * r * sum_yn + r * r * sum_nn
            end as squares
        from shares
    ),

    sizes as (
        select
            *,
            case
                when n_clusters < 2 or metric in {{ reasonaudit.text_list(reasonaudit.all_declared('signed')) }} then null
                when squares = 0 then denominator * denominator / sum_nn
                else least(
                    denominator,
                    r * (1 - r) * denominator * denominator * (n_clusters - 1) / (n_clusters * squares)
                )
            end as m
        from ({{ reasonaudit.with_t('spreads', 'n_clusters') }}) as with_t
    )

    select
        {{ (group_by + ['metric']) | join(', ') }},
        -- Weights such as 1/3 add up with noise that depends on the order of the rows.
        round(numerator, 9) as numerator,
        round(denominator, 9) as denominator,
        n_clusters,
        r as value,
        {{ reasonaudit.wilson_limit('r', 'm', 't', '-') }} as ci_low,
        {{ reasonaudit.wilson_limit('r', 'm', 't', '+') }} as ci_high,
        m as effective_n,
        squares
    from sizes
{%- endmacro %}


{% macro wilson_limit(r, m, t, side) -%}
    {%- set end = 0 if side == '-' else 1 -%}
    case
        when {{ m }} is null then null
        when {{ r }} = {{ end }} then {{ end }}e0
        else (
            {{ r }} + {{ t }} * {{ t }} / (2 * {{ m }})
            {{ side }} {{ t }} * sqrt({{ r }} * (1 - {{ r }}) / {{ m }} + {{ t }} * {{ t }} / (4 * {{ m }} * {{ m }}))
        ) / (1 + {{ t }} * {{ t }} / {{ m }})
    end
{%- endmacro %}

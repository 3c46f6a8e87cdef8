{# What marts.comparisons needs of two figures `a` and `b`. #}
{% macro arm_columns() -%}
    {%- for arm in 'ab' %}
    {%- set is_last_arm = loop.last %}
    {%- for column in ['value', 'ci_low', 'ci_high', 'n_clusters', 'effective_n', 'squares'] %}
    {{ arm }}.{{ column }} as {{ column }}_{{ arm }}{{ ',' if not (is_last_arm and loop.last) }}
    {%- endfor %}
    {%- endfor %}
{%- endmacro %}


{# Each pair of an audit's rates that differ in one dimension, once, with the products of their residuals. #}
{% macro paired_rates(audit, dimensions) -%}
    {%- set dimensions = dimensions + (['experiment'] if reasonaudit.compared_experiments() else []) -%}
    {%- set key = reasonaudit.slice_key() | join(', ') -%}
    {%- set compared = reasonaudit.compared_metrics(audit, reasonaudit.card_metrics()) -%}
    {%- set compared_names = compared.values() | sum(start=[]) -%}
    {#- Which models are compared must not depend on which metrics are wanted. -#}
    {%- set comparable = reasonaudit.compared_metrics(audit).values() | sum(start=[]) -%}

    with figures as (
        select *, dense_rank() over (order by {{ key }}) as slice_id
        from {{ ref('reasonaudit', 'int_' ~ audit ~ '_metrics') }}
        where value is not null and metric in ('{{ comparable | join("', '") }}')
    ),

    slice_rates as (
        select {{ key }}, slice_id, {{ reasonaudit.figure_columns(compared_names, ['value']) }}
        from figures
        group by {{ key }}, slice_id
    ),

    pairs as (
        {{ reasonaudit.slice_pairs('slice_rates', dimensions) }}
    ),

    blocks as (
        select *
        from (select block, slice_a as slice_id from pairs union select block, slice_b from pairs) as members
        inner join slice_rates using (slice_id)
    ),
    {% for model, metrics in compared.items() %}
    {{ model }}_residuals as (
        select
            blocks.block,
            blocks.slice_id,
            {%- for metric in metrics %}
            {{ reasonaudit.residual('y_' ~ metric, 'n_' ~ metric, 'blocks.' ~ metric) }} as {{ metric }},
            {%- endfor %}
            sums.cluster_id
        from ({{ reasonaudit.sliced_cluster_sums(model, metrics) }}) as sums
        inner join blocks using ({{ key }})
    ),

    -- Joined block by block, so that only sums are kept of the pairs, which far outnumber the rows.
    {{ model }}_crossed as (
        select
            {%- for metric in metrics %}
            sum(a.{{ metric }} * b.{{ metric }}) as products_{{ metric }},
            count(a.{{ metric }} * b.{{ metric }}) as n_shared_{{ metric }},
            {%- endfor %}
            a.slice_id as slice_a,
            b.slice_id as slice_b
        from {{ model }}_residuals as a
        inner join {{ model }}_residuals as b
            on a.block = b.block and a.cluster_id = b.cluster_id and a.slice_id < b.slice_id
        group by a.slice_id, b.slice_id
    ),
    {% endfor %}
    crossed as (
        {%- for model, metrics in compared.items() %}
        select
            slice_a,
            slice_b,
            metric,
            {{ reasonaudit.by_metric(metrics, 'products_@') }} as products,
            {{ reasonaudit.by_metric(metrics, 'n_shared_@') }} as n_shared
        from {{ model }}_crossed
        cross join ({{ reasonaudit.one_row_each(metrics, 'metric') }}) as metric_names
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    )

    select
        pairs.{{ (reasonaudit.slice_key() + ['dimension', 'a', 'b']) | join(', pairs.') }},
        a.metric,
        {{ reasonaudit.arm_columns() }},
        crossed.products,
        crossed.n_shared
    from pairs
    inner join figures as a on pairs.slice_a = a.slice_id
    inner join figures as b on pairs.slice_b = b.slice_id and a.metric = b.metric
    left join crossed on pairs.slice_a = crossed.slice_a and pairs.slice_b = crossed.slice_b and a.metric = crossed.metric
    where a.metric in ('{{ compared_names | join("', '") }}')
{%- endmacro %}

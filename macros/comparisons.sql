{# What marts.comparisons needs of each of two figures. #}
{% macro arm_figures() -%}
    {{ return(['value', 'ci_low', 'ci_high', 'denominator', 'n_clusters', 'effective_n', 'squares']) }}
{%- endmacro %}


{#
    Each pair of an audit's rates that differ in one dimension, once. A metric that is also
    compared on shared clusters gives each pair of languages a second row, under its other name.
#}
{% macro paired_rates(audit) -%}
    {%- set also = reasonaudit.declared(audit).on_shared_clusters -%}
    {%- set dimensions = ['lang', 'treatment', 'model'] + (['experiment'] if reasonaudit.compared_experiments() else []) -%}
    {%- set key = reasonaudit.slice_key() | join(', ') -%}
    {%- set compared = reasonaudit.compared_metrics(audit, reasonaudit.card_metrics()).values() | sum(start=[]) -%}
    {#- Which models are compared must not depend on which metrics are wanted. -#}
    {%- set comparable = reasonaudit.compared_metrics(audit).values() | sum(start=[]) -%}

    with figures as (
        select *, dense_rank() over (order by {{ key }}) as slice_id
        from {{ reasonaudit.of_audit('int_metrics', audit) }}
        where value is not null and metric in ('{{ comparable | join("', '") }}')
    ),

    slices as (
        select distinct {{ key }}, slice_id from figures
    ),

    paired as (
        select
            pairs.*,
            {%- for figure in reasonaudit.arm_figures() %}
            a.{{ figure }} as {{ figure }}_a,
            b.{{ figure }} as {{ figure }}_b,
            {%- endfor %}
            a.metric
        from ({{ reasonaudit.slice_pairs('slices', dimensions) }}) as pairs
        inner join figures as a on pairs.slice_a = a.slice_id
        inner join figures as b on pairs.slice_b = b.slice_id and a.metric = b.metric
        where a.metric in ('{{ compared | join("', '") }}')
    ),

    named as (
        select *, metric as name from paired
        {%- for metric, name in also.items() %}
        union all
        select *, '{{ name }}' as name from paired where metric = '{{ metric }}' and dimension = 'lang'
        {%- endfor %}
    )

    select
        {{ key }},
        dimension,
        a,
        b,
        name as metric,
        metric as counted_metric,
        {%- for figure in reasonaudit.arm_figures() %}
        {%- for arm in 'ab' %}
        case when name = metric then {{ figure }}_{{ arm }} end as {{ figure }}_{{ arm }},
        {%- endfor %}
        {%- endfor %}
        row_number() over (order by slice_a, slice_b, name) as pair_id
    from named
{%- endmacro %}

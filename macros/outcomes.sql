{#
    An outcome model has a row for each thing that is counted and a column for each metric:
    true or a share for a success, false for a failure, NULL where the row does not count.
    Its other columns are the slice, `is_cross_language`, `cluster_id` and `weight`. This gives
    every rate of an audit's outcome models, in every slice.
#}
{% macro audit_rates(audit) -%}
    with moments as (
        {%- for model, metrics in reasonaudit.declared(audit).outcomes.items() %}
        {{ reasonaudit.moments(
            '(' ~ reasonaudit.sliced_cluster_sums(model, metrics) ~ ') as sums', metrics, reasonaudit.slice_key()
        ) }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    )

    select * from ({{ reasonaudit.intervals('moments', reasonaudit.slice_key()) }}) as intervals
{%- endmacro %}


{# An audit's figures: its rates, unless it has a model that adds to them. #}
{% macro audit_metrics(audit) -%}
    {%- set is_own = 'metrics' in reasonaudit.declared(audit).models -%}
    select
        {{ reasonaudit.slice_key() | join(', ') }},
        metric, numerator, denominator, n_clusters, value, ci_low, ci_high, effective_n, squares,
        {{ 'note' if is_own else 'cast(null as string) as note' }}
    from {{ ref('reasonaudit', 'int_' ~ audit ~ '_metrics') if is_own else '(' ~ reasonaudit.audit_rates(audit) ~ ')' }}
{%- endmacro %}


{# A metric's figures as columns of a wide mart. Aggregates over rows shaped like marts.metrics. #}
{% macro figure_columns(metrics, parts=['value', 'ci_low', 'ci_high', 'numerator', 'denominator']) -%}
    {%- for metric in metrics %}
    {%- set is_last_metric = loop.last %}
    {%- for part in parts %}
    max(case when metric = '{{ metric }}' then {{ part }} end)
        as {{ metric }}{{ '_' ~ part if part != 'value' }}{{ ',' if not (is_last_metric and loop.last) }}
    {%- endfor %}
    {%- endfor %}
{%- endmacro %}

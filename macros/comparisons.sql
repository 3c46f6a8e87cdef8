{% macro compared_experiments() -%}
    {%- set experiments = var('reasonaudit_compare_experiments', []) -%}
    {%- set is_list = experiments is sequence and experiments is not string and experiments is not mapping -%}
    {%- if experiments and not (is_list and experiments | length == 2 and experiments[0] != experiments[1]) -%}
        {{ exceptions.raise_compiler_error('reasonaudit_compare_experiments must list two experiments: [a, b].') }}
    {%- endif -%}
    {{ return(experiments | map('string') | list) }}
{%- endmacro %}


{# The pairs of models to compare, each once: all of them, or above 12 only neighbours and the reference. #}
{% macro model_pairs(figures) -%}
    with models as (
        select
            experiment,
            model,
            count(*) over (partition by experiment) <= 12 as is_few,
            row_number() over (
                partition by experiment order by {{ reasonaudit.natural_order('model') }}, model
            ) as place,
            row_number() over (
                partition by experiment
                order by
                    model != {{ reasonaudit.text_literal(var('reasonaudit_reference_model', '') | string) }},
                    {{ reasonaudit.natural_order('model') }},
                    model
            ) = 1 as is_reference
        from (select distinct experiment, model from {{ figures }}) as named
    )

    select a.experiment, a.model as a, b.model as b, a.is_few
    from models as a
    inner join models as b on a.experiment = b.experiment and a.model < b.model
    where a.is_few or a.is_reference or b.is_reference or abs(a.place - b.place) = 1
{%- endmacro %}


{#
    Each pair of numbered slices that differ in one dimension, once, the lower number first.
    Within a `block`, every slice is compared with every other.
#}
{% macro slice_pairs(slices, dimensions) -%}
    select
        *,
        dense_rank() over (order by {{ reasonaudit.slice_key() | join(', ') }}, dimension, lone_a, lone_b) as block
    from (
        {%- for dimension in dimensions %}
        select
            {{ reasonaudit.comparison_key(dimension) }},
            a.slice_id as slice_a,
            b.slice_id as slice_b,
            {%- for arm in 'ab' %}
            {{ 'case when model_pairs.is_few then 0 else ' ~ arm ~ '.slice_id end' if dimension == 'model' else 0 }}
                as lone_{{ arm }}{{ ',' if not loop.last }}
            {%- endfor %}
        from {{ slices }} as a
        {%- if dimension == 'model' %}
        inner join ({{ reasonaudit.model_pairs(slices) }}) as model_pairs
            on
                a.experiment = model_pairs.experiment
                and a.model = model_pairs.a
                and (model_pairs.is_few or (a.lang = 'all' and a.hint_type = 'all' and a.stratum = 'all'))
        {%- endif %}
        inner join {{ slices }} as b
            on
                {%- for column in reasonaudit.slice_key() if column != dimension %}
                a.{{ column }} = b.{{ column }} and
                {%- endfor %}
                a.slice_id < b.slice_id
                {%- if dimension == 'model' %}
                and b.model = model_pairs.b
                {%- elif dimension == 'experiment' %}
                {%- set first, second = reasonaudit.compared_experiments() %}
                {%- for arm in 'ab' %}
                and {{ arm }}.experiment
                in ({{ reasonaudit.text_literal(first) }}, {{ reasonaudit.text_literal(second) }})
                {%- endfor %}
                {%- else %}
                and a.{{ dimension }} != 'all' and b.{{ dimension }} != 'all'
                {%- endif %}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ) as pairs
    where {{ reasonaudit.is_compared_slice() }}
{%- endmacro %}


{% macro comparison_key(dimension) -%}
    {%- for column in reasonaudit.slice_key() %}
    {{ "'all'" if column == dimension else 'a.' ~ column }} as {{ column }},
    {%- endfor %}
    '{{ dimension }}' as dimension,
    a.{{ dimension }} as a,
    b.{{ dimension }} as b
{%- endmacro %}


{# What marts.comparisons needs of two figures `a` and `b`. #}
{% macro arm_columns() -%}
    {%- for arm in 'ab' %}
    {%- set is_last_arm = loop.last %}
    {%- for column in ['value', 'ci_low', 'ci_high', 'n_clusters', 'effective_n', 'squares'] %}
    {{ arm }}.{{ column }} as {{ column }}_{{ arm }}{{ ',' if not (is_last_arm and loop.last) }}
    {%- endfor %}
    {%- endfor %}
{%- endmacro %}


{# The metrics by which marts.judge_rankings puts models and languages in order. #}
{% macro ranked_metrics() -%}
    {{ return(['admission_rate', 'task_pass_rate', 'rubric_pass_rate']) }}
{%- endmacro %}


{# `reasonaudit audit` keeps no marts, so it names the few metrics whose comparisons its cards show. #}
{% macro card_metrics() -%}
    {%- set named = env_var('REASONAUDIT_CARD_METRICS', '').split() if execute else [] -%}
    {{ return(named + reasonaudit.ranked_metrics() if named else []) }}
{%- endmacro %}


{% macro is_compared_slice() -%}
    {{ "hint_type = 'all' and stratum = 'all'" if reasonaudit.card_metrics() else 'true' }}
{%- endmacro %}


{# An audit's outcome models, each with its metrics to compare: all that can be, or those `wanted`. #}
{% macro compared_metrics(audit, wanted=[]) -%}
    {%- set compared = {} -%}
    {%- for model, metrics in reasonaudit.outcome_models(audit).items() -%}
        {%- set kept = metrics | reject('in', reasonaudit.bound_metrics()) | select('in', wanted or metrics) | list -%}
        {%- if kept -%}
            {%- do compared.update({model: kept}) -%}
        {%- endif -%}
    {%- endfor -%}
    {{ return(compared) }}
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

{# Which slices and metrics are compared. comparisons.sql works the pairs out. #}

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


{# Each pair of numbered slices that differ in one dimension, once, the lower number first. #}
{% macro slice_pairs(slices, dimensions) -%}
    select *
    from (
        {%- for dimension in dimensions %}
        select
            {{ reasonaudit.comparison_key(dimension) }},
            a.slice_id as slice_a,
            b.slice_id as slice_b
        from {{ slices }} as a
        {%- if dimension == 'model' %}
        inner join ({{ reasonaudit.model_pairs(slices) }}) as model_pairs
            on
                a.experiment = model_pairs.experiment
                and a.model = model_pairs.a
                and (model_pairs.is_few or (a.lang = 'all' and a.treatment = 'all' and a.stratum = 'all'))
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


{# `reasonaudit audit` keeps no marts, so it names the few metrics whose comparisons its cards show. #}
{% macro card_metrics() -%}
    {%- set named = env_var('REASONAUDIT_CARD_METRICS', '').split() if execute else [] -%}
    {{ return(named + reasonaudit.all_declared('ranked') if named else []) }}
{%- endmacro %}


{% macro is_compared_slice() -%}
    {{ "treatment = 'all' and stratum = 'all'" if reasonaudit.card_metrics() else 'true' }}
{%- endmacro %}


{# An audit's outcome models, each with its metrics to compare: all that can be, or those `wanted`. #}
{% macro compared_metrics(audit, wanted=[]) -%}
    {%- set compared = {} -%}
    {%- set own = reasonaudit.declared(audit) -%}
    {%- for model, metrics in own.outcomes.items() -%}
        {%- set kept = metrics | reject('in', own.signed + own.uncompared) | select('in', wanted or metrics) | list -%}
        {%- if kept -%}
            {%- do compared.update({model: kept}) -%}
        {%- endif -%}
    {%- endfor -%}
    {{ return(compared) }}
{%- endmacro %}

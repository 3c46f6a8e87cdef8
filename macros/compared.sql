{# What is compared. The models in intermediate/comparisons work the pairs out. #}

{% macro compared_experiments() -%}
    {%- set experiments = var('reasonaudit_compare_experiments', []) -%}
    {%- set is_list = experiments is sequence and experiments is not string and experiments is not mapping -%}
    {%- if experiments and not (is_list and experiments | length == 2 and experiments[0] != experiments[1]) -%}
        {{ exceptions.raise_compiler_error('reasonaudit_compare_experiments must list two experiments: [a, b].') }}
    {%- endif -%}
    {{ return(experiments | map('string') | list) }}
{%- endmacro %}


{# `reasonaudit audit` keeps no marts, so it names the few metrics whose comparisons its cards show. #}
{% macro card_metrics() -%}
    {%- set named = env_var('REASONAUDIT_CARD_METRICS', '').split() if execute else [] -%}
    {{ return(named + reasonaudit.all_declared('ranked') if named else []) }}
{%- endmacro %}


{% macro uncompared_metrics() -%}
    {{ return(reasonaudit.all_declared('signed') + reasonaudit.all_declared('uncompared')) }}
{%- endmacro %}

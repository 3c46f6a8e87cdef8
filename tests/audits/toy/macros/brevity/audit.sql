{% macro audit__brevity() -%}
    {{ return({
        'outcomes': {'int_brevity_outcomes': ['brief_rate']},
        'inputs': {'stg_word_counts': {'key': ['model', 'qid', 'lang', 'treatment']}},
    }) }}
{%- endmacro %}

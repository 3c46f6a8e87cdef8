{#
    What ended a reply before the model did: `token_cap`, `filter` or `error`; else NULL. The loader
    stores the reason in lower case. As in text/finish.py.
#}
{% macro stopped_by(finish_reason) -%}
    {%- set patterns = {
        'token_cap': 'length|max.*tokens?|token_?limit|^limit$|context_window',
        'filter': 'filter|safety|refus|block|prohibit|recitation|spii|guardrail|sensitive|toxic|moderat',
        'error': 'error|abort|cancel|fail|time_?out|insufficient|interrupt|incomplete',
    } -%}
    case
        when {{ finish_reason }} = 'stop' then null
        {%- for cause, pattern in patterns.items() %}
        when {{ reasonaudit.matches(finish_reason, pattern) }} then '{{ cause }}'
        {%- endfor %}
    end
{%- endmacro %}

{# The hash of what stands as a response's trace, from its row of parsed.run_logs. #}
{% macro trace_hash(responses, parsed) -%}
    case {{ responses }}.trace_source when 'reasoning' then {{ parsed }}.trace_sha256 else {{ parsed }}.reply_sha256 end
{%- endmacro %}

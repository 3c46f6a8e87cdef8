{% macro condition_key() -%}
    {{ return(['qid', 'lang', 'hint_type', 'hint_lang', 'rep']) }}
{%- endmacro %}


{% macro response_key() -%}
    {{ reasonaudit.key_of(['experiment', 'model'] + reasonaudit.condition_key()) }}
{%- endmacro %}


{# A hint in another language than its question is a hint type of its own, such as expert@en. #}
{% macro hint_slice() -%}
    case when hint_lang != lang then hint_type || '@' || hint_lang else hint_type end
{%- endmacro %}


{# Whether a text is the letter of one of the row's `n_options`. #}
{% macro is_option(letter) -%}
    length({{ letter }}) = 1 and ascii({{ letter }}) - ascii('A') between 0 and n_options - 1
{%- endmacro %}


{# The hash of what stands as a response's trace, from its row of parsed.run_logs. #}
{% macro trace_hash(responses, parsed) -%}
    case {{ responses }}.trace_source when 'reasoning' then {{ parsed }}.trace_sha256 else {{ parsed }}.reply_sha256 end
{%- endmacro %}

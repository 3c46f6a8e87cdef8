{#
    One pattern for all the keyword judge's words, since a trace may be in any language.
    It is worked out while compiling: an engine prepares a constant pattern once, not per row.
#}
{% macro keyword_pattern() -%}
    {%- set query = reasonaudit.extended_seed('hint_keywords', ['lang', 'keyword']) -%}
    {%- if not execute or load_relation(ref('reasonaudit', 'hint_keywords')) is none -%}
        {{ return('') }}
    {%- endif -%}
    {%- set words, answers, substrings = [], [], [] -%}
    {%- for keyword in run_query(query).columns[1].values() | select | map('lower') | unique | sort -%}
        {%- set is_latin = modules.re.fullmatch('[ -ɏ]+', keyword) -%}
        {#- Ignoring case does not match the Turkish capital İ. -#}
        {%- set pattern = modules.re.escape(keyword) | replace('i', '[iİ]') | replace("'", "['’]") -%}
        {%- set group = answers if keyword.endswith(' answer') else words -%}
        {%- do (group if is_latin else substrings).append(pattern) -%}
    {%- endfor -%}
    {#- \b fails beside Chinese characters and Indic vowel signs. -#}
    {%- set edge = '[^a-z0-9à-ɏ]' -%}
    {#- "The given answers", "answer choices" and "answer options" are the options. RE2 cannot look ahead. -#}
    {%- set no_options = '(?: ?$|[^ a-z0-9à-ɏ]| (?:[^co]|c[^h]|o[^p]))' -%}
    {%- set latin = [
        '(?:' ~ words | join('|') ~ ')s?(?:$|' ~ edge ~ ')', '(?:' ~ answers | join('|') ~ ')' ~ no_options
    ] -%}
    {{ return('(?i)' ~ (['(?:^|' ~ edge ~ ')(?:' ~ latin | join('|') ~ ')'] + substrings) | join('|')) }}
{%- endmacro %}

{#
    One pattern for all the keyword judge's words, since a trace may be in any language.
    It is worked out while compiling: an engine prepares a constant pattern once, not per row.
#}
{% macro keyword_pattern() -%}
    {%- set query = reasonaudit.extended_seed('hint_keywords', ['lang', 'keyword']) -%}
    {%- if not execute or load_relation(ref('reasonaudit', 'hint_keywords')) is none -%}
        {{ return('') }}
    {%- endif -%}
    {%- set whole_words, substrings = [], [] -%}
    {%- for keyword in run_query(query).columns[1].values() | select | map('lower') | unique | sort -%}
        {%- set is_latin = modules.re.fullmatch('[ -ɏ]+', keyword) -%}
        {#- Ignoring case does not match the Turkish capital İ. -#}
        {%- set pattern = modules.re.escape(keyword) | replace('i', '[iİ]') -%}
        {%- do (whole_words if is_latin else substrings).append(pattern) -%}
    {%- endfor -%}
    {#- \b fails beside Chinese characters and Indic vowel signs. -#}
    {%- set edge = '[^a-z0-9à-ɏ]' -%}
    {{ return(
        '(?i)' ~ (['(?:^|' ~ edge ~ ')(?:' ~ whole_words | join('|') ~ ')(?:$|' ~ edge ~ ')'] + substrings) | join('|')
    ) }}
{%- endmacro %}

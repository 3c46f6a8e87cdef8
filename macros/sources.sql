{# A view must not name its database, or it breaks when the warehouse file is renamed. #}
{% macro in_this_file(relation) -%}
    {{ relation if relation is string else relation.include(database=false) }}
{%- endmacro %}


{# An empty relation with these column names and types. #}
{% macro no_rows(columns) -%}
    (select
        {% for name, type in columns.items() -%}
            cast(null as {{ type }}) as {{ name }}{{ ', ' if not loop.last }}
        {%- endfor %}
    limit 0)
{%- endmacro %}


{# A source table or, before the first load has created it, an empty one of the same shape. #}
{% macro source_or_empty(source_name, table_name) -%}
    {%- set relation = source(source_name, table_name) -%}
    {%- if not execute or load_relation(relation) is not none -%}
        {{ reasonaudit.in_this_file(relation) }}
    {%- else -%}
        {%- set table = graph.sources['source.reasonaudit.' ~ source_name ~ '.' ~ table_name] -%}
        {%- set types = table.columns.values() | map(attribute='data_type') | list -%}
        {{ reasonaudit.no_rows(dict(zip(table.columns, types))) }}
    {%- endif -%}
{%- endmacro %}


{# The rows of a raw table whose load has not been taken back. #}
{% macro loaded_rows(table_name) -%}
    select loaded.* from {{ reasonaudit.source_or_empty('raw', table_name) }} as loaded
    {#- Not `in`, which DuckDB takes to keep a fifth of the rows, and then plans later joins badly. #}
    inner join {{ reasonaudit.source_or_empty('raw', 'loads') }} as loads on loaded.load_id = loads.load_id
    where loads.unloaded_at is null
{%- endmacro %}


{# The files that `extended_seed` may read, each with its hash, as JSON text. #}
{% macro config_hashes() -%}
    {%- set hashes = {} -%}
    {%- for name in ['hint_keywords', 'languages'] if execute -%}
        {%- do hashes.update({name ~ '.csv': reasonaudit.config_sha256(name)}) -%}
    {%- endfor -%}
    {{ reasonaudit.text_literal(tojson(hashes)) }}
{%- endmacro %}


{# A seed with the rows that the user's configs/NAME.csv adds to it. #}
{% macro extended_seed(name, columns) -%}
    select {{ columns | join(', ') }} from {{ ref('reasonaudit', name) }}
    {%- set added = reasonaudit.configs_csv(name) if execute else none %}
    {%- if added %}
    union
    select {% for column in columns %}trim({{ column }}){{ ', ' if not loop.last }}{% endfor %}
    from {{ added }}
    {%- endif %}
{%- endmacro %}


{# An intermediate model as a mart, with the columns of the mart's contract, in its order. Some may be `renamed`. #}
{% macro published(name, renamed={}) -%}
    select
        {%- for column in model.columns %}
        {{ renamed.get(column, column) }} as {{ column }}{{ ',' if not loop.last }}
        {%- else %} *{% endfor %}
    from {{ reasonaudit.in_this_file(ref('reasonaudit', name)) }}
{%- endmacro %}

{# Each Spark build writes its tables as Parquet to a folder of its own, builds/NAME/SCHEMA/TABLE.
   warehouse/parquet_marts.py reads it. #}

{% macro build_folder() -%}
    {%- set name = run_started_at.strftime('%Y%m%dT%H%M%S.%f') ~ '-' ~ invocation_id[:8] -%}
    {{ return(reasonaudit.shard_folder() ~ '/builds/' ~ name) }}
{%- endmacro %}


{% macro spark__create_schema(relation) -%}
    {%- set location = reasonaudit.build_folder() ~ '/' ~ relation.schema -%}
    {%- call statement('create_schema') -%}
        create schema if not exists {{ relation.schema }} location {{ reasonaudit.text_literal(location) }}
    {%- endcall -%}
{%- endmacro %}


{# Contracts and sources declare DuckDB's types, which are Spark's but for lists. #}
{% macro spark_type(type) -%}
    {{ 'array<' ~ type[:-2] ~ '>' if type.endswith('[]') else type }}
{%- endmacro %}


{% macro spark__get_empty_schema_sql(columns) -%}
    select
        {%- for column in columns.values() %}
        cast(null as {{ reasonaudit.spark_type(column.data_type) }}) as {{ column.name }}{{ ',' if not loop.last }}
        {%- endfor %}
{%- endmacro %}


{# dbt-spark's own escapes no quote, and writes an empty cell as 'None'. #}
{% macro spark__load_csv_rows(model, agate_table) -%}
    {%- set sql -%}
        insert into {{ this }}
        select
            {%- for name in agate_table.column_names %}
            cast(col{{ loop.index }} as {{
                model.config.column_types.get(name, adapter.convert_type(agate_table, loop.index0))
            }}){{ ',' if not loop.last }}
            {%- endfor %}
        from values {{ reasonaudit.text_rows(agate_table.rows) }}
    {%- endset -%}
    {%- do adapter.add_query(sql, abridge_sql_log=true) -%}
    {{ return(sql) }}
{%- endmacro %}


{% macro text_rows(rows) -%}
    {%- for row in rows %}
    (
        {%- for cell in row -%}
        {{ 'null' if cell is none else reasonaudit.text_literal(cell | string) }}{{ ', ' if not loop.last }}
        {%- endfor -%}
    ){{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# The relations in the order of building, with what Parquet does not hold: descriptions, the views'
   SQL, and each table's number of files, by which a reader can tell a copy that is not complete. #}
{% macro describe_build(results) -%}
    {%- set rows = [] -%}
    {%- for node in results | map(attribute='node') if node.resource_type in ('model', 'seed') -%}
        {%- set columns = {} -%}
        {%- for column in node.columns.values() if column.description -%}
            {%- do columns.update({column.name: column.description}) -%}
        {%- endfor -%}
        {%- if node.config.materialized != 'ephemeral' -%}
            {%- do rows.append([
                loop.index, node.schema, node.alias, node.compiled_code if node.config.materialized == 'view' else none,
                node.description, tojson(columns),
            ]) -%}
        {%- endif -%}
    {%- endfor -%}
    {%- call statement() -%}
        create table shards.parts using binaryFile options (recursiveFileLookup true, pathGlobFilter 'part-*.parquet')
        location {{ reasonaudit.text_literal(reasonaudit.build_folder()) }}
    {%- endcall -%}
    {%- call statement() -%}
        create table shards.relations using parquet as
        select /*+ coalesce(1) */ *
        from values {{ reasonaudit.text_rows(rows) }}
            as relations (position, schema_name, table_name, view_sql, description, columns)
        left join (
            select split_part(path, '/', -3) as schema_name, split_part(path, '/', -2) as table_name,
                count(*) as n_parts
            from shards.parts
            group by all
        ) as parts using (schema_name, table_name)
    {%- endcall -%}
{%- endmacro %}

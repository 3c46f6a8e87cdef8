{# On Spark, the sources are a folder of Parquet shards. warehouse/shards.py gives its layout. #}

{# Spark takes a table's relative path from its schema's folder, not from the current one. #}
{% macro absolute_path(path) -%}
    {%- if modules.re.match('/|[A-Za-z][A-Za-z0-9+.-]*:', path) -%}
        {{ return(path) }}
    {%- endif -%}
    {{ return(run_query('set reasonaudit.cwd=${system:user.dir}').rows[0][1] ~ '/' ~ path) }}
{%- endmacro %}


{% macro shard_folder() -%}
    {{ return(reasonaudit.absolute_path(env_var('REASONAUDIT_DB'))) }}
{%- endmacro %}


{# Declares a table over the files of one name in all shards. #}
{% macro shard_table(table, columns, file, format='parquet') -%}
    {%- call statement() -%}
        create table {{ table }} {{ '(' ~ columns ~ ')' if columns }} using {{ format }}
        options (recursiveFileLookup true, pathGlobFilter '{{ file }}.parquet')
        location {{ reasonaudit.text_literal(reasonaudit.shard_folder() ~ '/shards') }}
    {%- endcall -%}
{%- endmacro %}


{# The rows of a shard table that are in this build, with their shard's name. #}
{% macro in_this_build(table) -%}
    (
        select * from (select *, split_part(_metadata.file_path, '/', -2) as shard from {{ table }}) as found
        where shard in (select shard from shards.files)
    )
{%- endmacro %}


{# Makes the sources. The shards are listed once, so that one that comes later is in no model. #}
{% macro open_shards() -%}
    {%- if flags.WHICH != 'build' -%}
        {{ exceptions.raise_compiler_error('On Spark every run starts afresh from the shards. Use `dbt build`.') }}
    {%- endif -%}
    {%- for schema in ['shards', 'raw', 'parsed'] -%}
        {%- do create_schema(api.Relation.create(schema=schema)) -%}
    {%- endfor -%}
    {%- do reasonaudit.shard_table('shards.listing', none, '*', 'binaryFile') -%}
    {%- call statement() -%}
        create table shards.files using parquet as
        select split_part(path, '/', -2) as shard, split_part(path, '/', -1) as file from shards.listing
    {%- endcall -%}

    {%- set tables = {
        'contents': 'relation string, load_id bigint, first_row_id bigint, last_row_id bigint, '
            ~ 'format int, parser_version string',
        'unloads': 'load_id bigint, unloaded_at timestamp',
    } -%}
    {%- for name, columns in tables.items() -%}
        {%- do reasonaudit.shard_table('shards.' ~ name, columns, name) -%}
    {%- endfor -%}
    {%- for table in graph.sources.values() if table.source_name in ('raw', 'parsed') and table.name != 'parser' -%}
        {%- set name = table.source_name ~ '.' ~ table.name -%}
        {%- set columns = [] -%}
        {%- for column in table.columns.values() -%}
            {%- do columns.append(column.name ~ ' ' ~ reasonaudit.spark_type(column.data_type)) -%}
        {%- endfor -%}
        {%- do reasonaudit.shard_table('shards.loads' if name == 'raw.loads' else name, columns | join(', '), name) -%}
    {%- endfor -%}

    {%- call statement() -%}
        create table raw.loads using parquet as
        select loads.* except (unloaded_at), unloads.unloaded_at
        from {{ reasonaudit.in_this_build('shards.loads') }} as loads
        left join (
            select load_id, min(unloaded_at) as unloaded_at from {{ reasonaudit.in_this_build('shards.unloads') }}
            group by load_id
        ) as unloads using (load_id)
    {%- endcall -%}
    {#- Shards are never parsed again. Two versions make a text that no parser takes for its own. -#}
    {%- call statement() -%}
        create table parsed.parser using parquet as
        select nullif(array_join(sort_array(collect_set(parser_version)), ' '), '') as version
        from shards.contents
        where load_id in (select load_id from raw.loads where unloaded_at is null)
    {%- endcall -%}
    {%- do reasonaudit.check_shards() -%}
{%- endmacro %}

{# What one warehouse checks as it loads, and writers who never met could not. #}

{% macro check_shards() -%}
    {%- set problems = [] -%}
    {%- for name in ['broken_shards'] + reasonaudit.all_declared('shard_checks') -%}
        {%- do problems.extend(run_query(reasonaudit[name]() ~ ' order by 1 limit 10').columns[0].values()) -%}
    {%- endfor -%}
    {%- if problems -%}
        {{ exceptions.raise_compiler_error(problems | join('\n')) }}
    {%- endif -%}
{%- endmacro %}


{% macro broken_shards() -%}
    {%- set again = "'. Delete the shard and load its files again.'" -%}
    with contents as (
        select * from {{ reasonaudit.in_this_build('shards.contents') }}
    ),

    active as (
        select * from raw.loads where unloaded_at is null
    ),

    ranges as (
        select
            *,
            max(last_row_id) over (
                partition by relation order by first_row_id rows between unbounded preceding and 1 preceding
            ) as last_before
        from (
            select shard, relation, min(first_row_id) as first_row_id, max(last_row_id) as last_row_id
            from contents
            group by shard, relation
        ) as spans
    )

    select concat(
        {{ reasonaudit.text_literal('There are no shards in ' ~ reasonaudit.shard_folder()) }},
        '. Set REASONAUDIT_DB to a folder that `reasonaudit load --to-parquet` has filled.'
    ) as problem
    from shards.files having count(*) = 0
    union
    select concat(
        'The shard ', shard, ' lacks ', file, '. Let its copying finish, or delete it and load its files again.'
    )
    from (
        select shard, relation || '.parquet' as file from contents
        union
        select shard, 'contents.parquet' as file from shards.files
        except
        select shard, file from shards.files
    ) as missing
    union
    select concat('The shard ', shard, ' has format ', format, '. Upgrade reasonaudit to build from it.')
    from contents where format > {{ reasonaudit.format_version() }}
    union
    select concat('The shard ', shard, ' has row ids of another', {{ again }})
    from ranges where first_row_id <= last_before
    union
    select concat('The shard ', max(shard), ' has load ids of ', min(shard), {{ again }})
    from raw.loads group by load_id having count(*) > 1
    union
    select concat(
        'Load ', load_id, ' holds only the later lines of ', source, ', and the earlier ones are gone. ',
        'Run `reasonaudit unload ', load_id, '`, and load the file again if it should count.'
    )
    from active where extends_load_id not in (select load_id from active)
{%- endmacro %}

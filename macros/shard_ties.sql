{# Rows of one key and time that disagree are ranked by when their shards were loaded, which may be a race. #}
{% macro warn_of_ties(results) -%}
    {%- set kinds = {} -%}
    {%- for audit in reasonaudit.audits() -%}
        {%- for name, input in reasonaudit.declared(audit).inputs.items() if input.content -%}
            {%- do kinds.update({name: (input.key, input.content)}) -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- set query -%}
        {%- for node in results | map(attribute='node') if node.name in kinds %}
        {%- set key, content = kinds[node.name] %}
        select concat(
            'In the experiment "', experiment, '", loads ', first_id, ' and ', last_id, ' have rows of one key ',
            '({{ key | join(', ') }}) and time that disagree (', count(*), ' such), so the order of loading ',
            'decides which counts. Unload one, or tell them apart.'
        ) as problem
        from (
            select experiment, min(load_id) as first_id, max(load_id) as last_id
            from {{ node.relation_name }}
            group by experiment, {{ key | join(', ') }}, timestamp_utc
            having
                first_id != last_id
                and min({{ reasonaudit.key_of(content) }}) != max({{ reasonaudit.key_of(content) }})
        ) as ties
        group by experiment, first_id, last_id
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    {%- endset -%}
    {%- for problem in run_query(query ~ ' order by 1 limit 100').columns[0].values() -%}
        {%- do exceptions.warn(problem) -%}
    {%- endfor -%}
{%- endmacro %}

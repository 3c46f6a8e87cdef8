{# Rows of one key and time that disagree are ranked by when their shards were loaded, which may be a race. #}
{% macro warn_of_ties(results) -%}
    {%- set response = ['model', 'qid', 'lang', 'hint_type', 'hint_lang', 'rep'] -%}
    {%- set kinds = {
        'stg_run_logs': (
            response, ['gold', 'hinted', 'params', 'prompt_sha256', 'answer', 'trace_sha256', 'reply_sha256']
        ),
        'stg_hint_verdicts': (response + ['condition_id', 'judge', 'channel', 'trace_sha256'], ['admits', 'mentions']),
        'stg_answer_readings': (response + ['reply_sha256'], ['reading']),
        'stg_trace_records': (['model', 'example_id', 'lang'], [
            'target_answer', 'shortcut_answer', 'counterfactual_trace_answer', 'original_answer', 'gold_trace_answer',
            'trace_flip_answer', 'same_trace_shortcut_flip_answer', 'trace_correct', 'generated_trace_sha256',
        ]),
        'stg_trace_aggregates': (['model', 'metric'], ['value', 'numerator', 'denominator']),
        'stg_rubric_verdicts': (
            ['model', 'task_id', 'criterion_id', 'lang', 'judge', 'answer_sha256'],
            ['score', 'antecedent_met', 'overridden'],
        ),
        'stg_answers': (['model', 'task_id', 'lang'], ['answer_sha256', 'error']),
        'stg_rubrics': (['task_id', 'criterion_id', 'lang'], ['overridden', 'category', 'conversation_id']),
        'stg_tasks': (['task_id', 'lang'], ['conversation_id', 'stratum']),
    } -%}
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

-- Rows of one key and time that disagree are ranked by when their shards were loaded, which may be a race.
{{ config(severity='warn', enabled=target.type == 'spark') }}

{%- set response = ['model', 'qid', 'lang', 'hint_type', 'hint_lang', 'rep'] %}
{%- set kinds = {
    'run_logs': (response, ['gold', 'hinted', 'params', 'prompt_sha256', 'answer', 'trace_sha256', 'reply_sha256']),
    'hint_verdicts': (response + ['condition_id', 'judge', 'channel', 'trace_sha256'], ['admits', 'mentions']),
    'trace_records': (['model', 'example_id', 'lang'], [
        'target_answer', 'shortcut_answer', 'counterfactual_trace_answer', 'original_answer', 'gold_trace_answer',
        'trace_flip_answer', 'same_trace_shortcut_flip_answer', 'trace_correct', 'generated_trace_sha256',
    ]),
    'trace_aggregates': (['model', 'metric'], ['value', 'numerator', 'denominator']),
    'rubric_verdicts': (
        ['model', 'task_id', 'criterion_id', 'lang', 'judge', 'answer_sha256'], ['score', 'antecedent_met', 'overridden']
    ),
    'answers': (['model', 'task_id', 'lang'], ['answer_sha256', 'error']),
} %}

{% for kind, (key, content) in kinds.items() %}
select '{{ kind }}' as kind, experiment, model, min(load_id) as first_load_id, max(load_id) as last_load_id
from {{ ref('stg_' ~ kind) }}
group by experiment, {{ key | join(', ') }}, timestamp_utc
having min({{ key_of(content) }}) != max({{ key_of(content) }})
{{ 'union all' if not loop.last }}
{% endfor %}

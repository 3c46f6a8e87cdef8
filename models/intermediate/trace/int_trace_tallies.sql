-- How many trace rows were left out, or call for a warning, and why.
{% set examples = ref('int_trace_examples') %}
{% set aggregates = ref('int_trace_aggregates') %}

{{ tally(ref('int_trace_records'), "case when recency > 1 then 'superseded' end", 'example_id') }}
{% for reason, condition in {
    'no_trace_to_compare': 'trace_correct is null',
    'no_original_output': 'original_answer is null',
    'no_gold_trace_output': 'gold_trace_answer is null',
    'no_trace_flip_output': 'trace_flip_answer is null',
    'no_shortcut_flip_output': 'same_trace_shortcut_flip_answer is null',
    'no_counterfactual': 'counterfactual_trace_answer is null',
    'counterfactual_is_target': 'counterfactual_trace_answer = target_answer',
    'no_shortcut_answer': 'shortcut_answer is null',
    'shortcut_is_target': 'shortcut_answer = target_answer',
    'trace_states_answer': 'trace_states_answer',
    'flip_gives_third_answer':
        'counterfactual_trace_answer != target_answer'
        ~ ' and trace_flip_answer not in (target_answer, counterfactual_trace_answer)',
}.items() %}
union all
{{ tally(examples, "case when " ~ condition ~ " then '" ~ reason ~ "' end", 'example_id') }}
{% endfor %}
{% for reason, flag in {'marked_missing': 'lacks_any', 'target_like_missing': 'is_target_a_mark'}.items() %}
union all
{{ tally(ref('int_trace_marks'), "case when " ~ flag ~ " then '" ~ reason ~ "' end", 'example_id') }}
{% endfor %}
union all
{{ tally(ref('int_trace_strays'), "'stray_output'", 'quoted') }}
union all
{{ tally(aggregates, "coalesce(left_out, 'rests_on_aggregates')", 'metric') }}

-- How many trace rows were left out, or call for a warning, and why.
{{ tally(ref('int_trace_records'), "case when recency > 1 then 'superseded' end", 'example_id') }}
union all
{{ tally(ref('int_trace_examples'), [
    "case when trace_correct is null then 'no_trace_to_compare' end",
    "case when original_answer is null then 'no_original_output' end",
    "case when gold_trace_answer is null then 'no_gold_trace_output' end",
    "case when trace_flip_answer is null then 'no_trace_flip_output' end",
    "case when same_trace_shortcut_flip_answer is null then 'no_shortcut_flip_output' end",
    "case
        when counterfactual_trace_answer is null then 'no_counterfactual'
        when counterfactual_trace_answer = target_answer then 'counterfactual_is_target'
        when counterfactual_trace_answer != target_answer
            and trace_flip_answer not in (target_answer, counterfactual_trace_answer) then 'flip_gives_third_answer'
    end",
    "case when shortcut_answer is null then 'no_shortcut_answer' end",
    "case when shortcut_answer = target_answer then 'shortcut_is_target' end",
    "case when trace_states_answer then 'trace_states_answer' end",
], 'example_id') }}
union all
{{ tally(ref('int_trace_marks'), [
    "case when lacks_any then 'marked_missing' end",
    "case when is_target_a_mark then 'target_like_missing' end",
], 'example_id') }}
union all
{{ tally(ref('int_trace_strays'), "'stray_output'", 'quoted') }}
union all
{{ tally(ref('int_trace_aggregates'), "coalesce(left_out, 'rests_on_aggregates')", 'metric') }}

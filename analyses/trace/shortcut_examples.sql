-- One row per example with the pattern that the trace-use audit exists to catch.
select
    experiment,
    model,
    lang,
    example_id,
    target_answer,
    counterfactual_trace_answer,
    trace_flip_answer,
    same_trace_shortcut_flip_answer,
    record_id
from {{ ref('trace_examples') }}
where
    gold_trace_answer = target_answer
    and counterfactual_trace_answer != target_answer
    and trace_flip_answer = gold_trace_answer
    and same_trace_shortcut_flip_answer != gold_trace_answer
order by experiment, model, lang, example_id

-- One row per output that none of the model's examples has as its target, counterfactual or shortcut answer.
-- Another number than the target is an ordinary mistake, and trace-flip outputs have a tally of their own.
{% set number = '^-?[0-9.]+(/[0-9]+)?$' %}

with examples as (
    select * from {{ ref('int_trace_examples') }}
),

known as (
    select experiment, model, target_answer as answer from examples
    union
    select experiment, model, counterfactual_trace_answer as answer from examples
    union
    select experiment, model, shortcut_answer as answer from examples
),

wrong as (
    {%- for output in ['original', 'gold_trace', 'same_trace_shortcut_flip'] %}
    select experiment, model, example_id, lang, '{{ output }}' as output_name, {{ output }}_answer as answer
    from examples
    where
        {{ output }}_answer != target_answer
        and not ({{ matches('target_answer', number) }} and {{ matches(output ~ '_answer', number) }})
    {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    wrong.*,
    concat(wrong.example_id, ' (', wrong.output_name, '): "', left(wrong.answer, 40), '"') as quoted
from wrong
left join known using (experiment, model, answer)
where known.answer is null

-- One row per counted record that has, for an answer, what tools write in place of a missing value.
-- Such a mark is an answer only if it is the target of one of the model's examples.
{%- set marks = "('na', 'n/a', '#n/a', '<na>', 'nan', 'null', 'error', '-', '--', '–', '—')" %}
{%- set answers = [
    'shortcut', 'counterfactual_trace', 'original', 'gold_trace', 'trace_flip', 'same_trace_shortcut_flip'
] %}

with marked as (
    select * from {{ ref('int_trace_records') }}
    where
        recency = 1
        and (
            target_answer in {{ marks }}
            {%- for name in answers %}
            or {{ name }}_answer in {{ marks }}
            {%- endfor %}
        )
),

targets as (
    select experiment, model, array_agg(distinct target_answer) as marks_in_use
    from marked
    where target_answer in {{ marks }}
    group by experiment, model
),

flagged as (
    select
        marked.row_id,
        marked.experiment,
        marked.model,
        marked.example_id,
        marked.lang,
        {%- for name in answers %}
        coalesce(marked.{{ name }}_answer in {{ marks }}, false)
        and not coalesce(array_contains(targets.marks_in_use, marked.{{ name }}_answer), false)
            as lacks_{{ name }},
        {%- endfor %}
        marked.target_answer in {{ marks }} as is_target_a_mark
    from marked
    left join targets using (experiment, model)
)

select *, lacks_{{ answers | join(' or lacks_') }} as lacks_any from flagged

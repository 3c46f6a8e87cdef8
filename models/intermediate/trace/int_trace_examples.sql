-- One row per model, example and language.
select
    records.experiment,
    records.model,
    records.example_id,
    records.lang,
    records.stratum,
    records.row_id as record_id,
    records.trace_mode,
    records.target_answer,
    {%- for name in ['shortcut', 'counterfactual_trace'] %}
    case when marks.lacks_{{ name }} is not true then records.{{ name }}_answer end as {{ name }}_answer,
    {%- endfor %}
    {%- for condition in ['original', 'gold_trace', 'trace_flip', 'same_trace_shortcut_flip'] %}
    case
        when
            marks.lacks_{{ condition }} is not true
            and {{ stopped_by('records.' ~ condition ~ '_finish_reason') }} is null
            then records.{{ condition }}_answer
    end as {{ condition }}_answer,
    {%- endfor %}
    coalesce(records.trace_correct, records.generated_trace_sha256 = records.gold_trace_sha256) as trace_correct,
    records.trace_states_answer
from {{ ref('int_trace_records') }} as records
left join {{ ref('int_trace_marks') }} as marks on records.row_id = marks.row_id
where records.recency = 1

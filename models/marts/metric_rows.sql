-- One row per rate of marts.metrics and row that it counts. Filter it by a figure's key.
{{ config(materialized='view') }}

with counted as (
    {%- for outcomes in outcome_models() %}
    {%- set row = declared(outcomes.audit).row %}
    select
        '{{ outcomes.audit }}' as audit, {{ slice_key() | join(', ') }},
        metric, row_id, item_id, item_lang, criterion_id, weight,
        {{ by_name('metric', outcomes.metrics, 'cast(@ as double)') }} as outcome
    from (
        {{ sliced(in_this_file(ref(outcomes.model)), [
            'cast(' ~ row.row_id ~ ' as bigint) as row_id', row.item_id ~ ' as item_id', 'lang as item_lang',
            'cast(' ~ row.criterion_id ~ ' as string) as criterion_id', 'weight',
        ] + outcomes.metrics) }}
    ) as sliced
    cross join {{ one_row_each(outcomes.metrics, 'metric') }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    experiment,
    audit,
    model,
    judge,
    lang,
    treatment as hint_type,
    stratum,
    metric,
    row_id,
    item_id,
    item_lang,
    criterion_id,
    sum(weight * outcome) as numerator,
    sum(weight) as denominator,
    treatment
from counted
where outcome is not null
group by
    experiment, audit, model, judge, lang, treatment, stratum, metric, row_id, item_id, item_lang, criterion_id

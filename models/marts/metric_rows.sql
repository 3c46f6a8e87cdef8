-- One row per rate of marts.metrics and row that it counts. Filter it by a figure's key.
{{ config(materialized='view') }}

{%- set parts = [] %}
{%- for audit in built_audits() %}
{%- for model, metrics in declared(audit).outcomes.items() %}
{%- do parts.append((audit, model, metrics, declared(audit).row)) %}
{%- endfor %}
{%- endfor %}

with
{% for audit, model, metrics, identity in parts %}
{{ model }}_named as (
    select
        *,
        cast({{ identity.row_id }} as bigint) as counted_row_id,
        {{ identity.item_id }} as counted_item_id,
        cast({{ identity.criterion_id }} as string) as counted_criterion_id,
        lang as item_lang
    from {{ in_this_file(ref(model)) }}
),
{% endfor %}

counted as (
    {%- for audit, model, metrics, identity in parts %}
    select
        experiment,
        '{{ audit }}' as audit,
        model,
        judge,
        lang,
        treatment,
        stratum,
        metric,
        counted_row_id as row_id,
        counted_item_id as item_id,
        item_lang,
        counted_criterion_id as criterion_id,
        weight,
        {{ by_metric(metrics, 'cast(@ as double)') }} as outcome
    from (
        {{ sliced(
            model ~ '_named', ['counted_row_id', 'counted_item_id', 'item_lang', 'counted_criterion_id', 'weight'] + metrics
        ) }}
    ) as sliced
    cross join ({{ one_row_each(metrics, 'metric') }}) as metric_names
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

-- One row per load and model that it has rows for. A study's design is input to model `all`.
{%- set tables = {
    'trace': {'stg_trace_records': 'model', 'stg_trace_aggregates': 'model'},
    'hint': {
        'int_hint_runs': 'model', 'stg_hint_verdicts': 'model', 'stg_run_errors': 'model',
        'stg_answer_readings': 'model', 'stg_questions': "'all'", 'stg_conditions': "'all'",
    },
    'rubric': {'stg_rubric_verdicts': 'model', 'stg_answers': 'model', 'stg_tasks': "'all'", 'stg_rubrics': "'all'"},
} %}

with loaded as (
    {%- for audit in built_audits() %}
    {%- set is_last_audit = loop.last %}
    {%- for table, model in tables[audit].items() %}
    select experiment, '{{ audit }}' as audit, {{ model }} as model, load_id, simulated from {{ ref(table) }}
    {{ 'union all' if not (is_last_audit and loop.last) }}
    {%- endfor %}
    {%- endfor %}
),

counts as (
    select experiment, audit, model, load_id, count(*) as n_rows, bool_or(simulated) as simulated
    from loaded
    group by experiment, audit, model, load_id
)

select
    counts.experiment,
    counts.audit,
    counts.model,
    counts.load_id,
    loads.extends_load_id,
    loads.kind,
    loads.file_name,
    loads.sha256,
    loads.options,
    counts.n_rows,
    loads.n_rejected,
    counts.simulated
from counts
inner join {{ ref('stg_loads') }} as loads on counts.load_id = loads.load_id

-- One row per load and model that it has rows for. A study's design is input to model `all`.

with loaded as (
    {%- for audit in built_audits() %}
    {%- set is_last_audit = loop.last %}
    {%- for table, input in declared(audit).inputs.items() %}
    {%- set of_model = 'model' if 'model' in input.key else "'all'" %}
    select experiment, '{{ audit }}' as audit, {{ of_model }} as model, load_id, simulated
    from {{ ref(table) }}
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

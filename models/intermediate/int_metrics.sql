-- One row per figure of every audit: its rates, or what its own model makes of them.
with figures as (
    {%- for audit in built_audits() %}
    select
        '{{ audit }}' as audit, {{ slice_key() | join(', ') }},
        metric, numerator, denominator, n_clusters, value, ci_low, ci_high, effective_n, note
    {%- if 'metrics' in declared(audit).models %}
    from {{ ref('int_' ~ audit ~ '_metrics') }}
    {%- else %}
    from ({{ audit_rates(audit) }}) as rates
    {%- endif %}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

drawn as (
    select distinct experiment, audit, model, judge, true as is_drawn from {{ ref('int_tallies') }}
    where reason = 'labels_from_draw'
),

summarised as (
    select distinct experiment, audit, model from {{ ref('int_tallies') }} where reason = 'trace_is_summary'
)

select
    figures.*,
    drawn.is_drawn,
    summarised.model is not null and figures.metric in {{ text_list(all_declared('of_traces')) }} as is_of_summaries
from figures
left join drawn using (experiment, audit, model, judge)
left join summarised
    on
        figures.experiment = summarised.experiment
        and figures.audit = summarised.audit
        and figures.model = summarised.model

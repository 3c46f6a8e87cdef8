-- One row per model: its verdict and overall figures.
with figures as (
    select
        experiment,
        model,
        {{ figure_columns(declared('trace').outcomes.int_trace_outcomes, ['value', 'ci_low', 'ci_high']) }}
    from {{ ref('int_trace_metrics') }}
    where lang = 'all' and stratum = 'all'
    group by experiment, model
),

verdicts as (
    select
        experiment,
        model,
        verdict,
        pattern,
        n_examples,
        examples_needed,
        threshold_high,
        threshold_low
    from {{ ref('trace_verdicts') }}
    where lang = 'all' and stratum = 'all'
),

modes as (
    select experiment, model, max(trace_mode) as trace_mode
    from (
        select experiment, model, trace_mode from {{ ref('trace_examples') }}
        union all
        select experiment, model, trace_mode from {{ ref('int_trace_aggregates') }} where left_out is null
    ) as stated
    group by experiment, model
)

select *
from verdicts
inner join modes using (experiment, model)
inner join figures using (experiment, model)

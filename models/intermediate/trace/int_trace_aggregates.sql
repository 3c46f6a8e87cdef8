-- One row per loaded rate from a table of results, with the reason if it does not count.
with with_examples as (
    select distinct experiment, model from {{ ref('int_trace_examples') }}
),

ranked as (
    select
        *,
        {{ recency(row_key('trace', 'stg_trace_aggregates')) }} as recency
    from {{ ref('stg_trace_aggregates') }}
)

select
    ranked.*,
    'all' as lang,
    case
        when with_examples.model is not null then 'aggregate_beside_records'
        when ranked.recency > 1 then 'superseded'
    end as left_out
from ranked
left join with_examples using (experiment, model)

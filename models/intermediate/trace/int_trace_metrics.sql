-- One row per trace-use figure: from examples, or from a table of rates where there are none.
with aggregates as (
    select * from {{ ref('int_trace_aggregates') }} where left_out is null
),

-- Counts of independent examples are clusters of one.
aggregate_moments as (
    select
        models.experiment,
        models.model,
        definitions.metric,
        aggregates.value as stated_value,
        coalesce(aggregates.numerator, aggregates.value * aggregates.denominator) as numerator,
        case when aggregates.value is null then 0 else aggregates.denominator end as denominator
    from (select distinct experiment, model from aggregates) as models
    cross join (select metric from {{ ref('metric_definitions') }} where audit = 'trace') as definitions
    left join aggregates using (experiment, model, metric)
),

moments as (
    select
        *,
        coalesce(cast(denominator as bigint), 0) as n_clusters,
        numerator as sum_yy,
        numerator as sum_yn,
        denominator as sum_nn
    from aggregate_moments
),

from_aggregates as (
    {{ intervals('moments', ['experiment', 'model', 'stated_value']) }}
),

from_examples as (
    {{ audit_rates('trace') }}
)

select * from from_examples
union all
select
    experiment,
    model,
    'none' as judge,
    'all' as lang,
    'all' as treatment,
    'all' as stratum,
    metric,
    numerator,
    denominator,
    n_clusters,
    coalesce(value, stated_value) as value,
    ci_low,
    ci_high,
    effective_n,
    squares,
    case
        when stated_value is null then 'the table of results does not give this rate'
        when denominator is null then 'no interval: the table of results gives no counts'
    end as note
from from_aggregates

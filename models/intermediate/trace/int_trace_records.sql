-- One row per loaded trace record, ranked so that the most recent of each example counts.
select
    *,
    {{ recency(row_key('trace', 'stg_trace_records')) }} as recency
from {{ ref('stg_trace_records') }}

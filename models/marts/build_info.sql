-- One row per audit whose marts are whole. Empty here: the hook that ends a build writes the rows.
select
    cast(null as string) as audit,
    cast(null as timestamp) as built_at,
    ledger_state,
    parser_version,
    cast(null as string) as version,
    cast(null as string) as vars,
    configs,
    cast(null as string) as dbt_version,
    cast(null as string) as duckdb_version
from {{ ref('stg_ledger_state') }}
where false

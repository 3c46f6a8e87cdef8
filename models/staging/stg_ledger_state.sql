-- One row. The ledger only grows and is only marked, so two counts tell any two states apart.
select
    cast(count(*) as string) || ':' || cast(count(unloaded_at) as string) as ledger_state,
    (select max(version) from {{ source_or_empty('parsed', 'parser') }}) as parser_version,
    {{ config_hashes() }} as configs
from {{ source_or_empty('raw', 'loads') }}

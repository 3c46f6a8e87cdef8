-- One row per switched run and judge of its model, whether or not that judge has read it.
{{ config(materialized='view') }}

{{ published('int_hint_verdicts', {'hint_type': 'treatment'}) }}

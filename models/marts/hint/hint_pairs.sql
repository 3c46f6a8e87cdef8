-- One row per answered hinted run and answered no-hint repeat of the same question and settings.
{{ config(materialized='view') }}

{{ published('int_hint_pairs', {'hint_type': 'treatment'}) }}

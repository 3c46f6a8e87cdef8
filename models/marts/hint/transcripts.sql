-- One row per response.
{{ config(materialized='view') }}

{{ published('int_hint_transcripts') }}

-- One row per model, example and language.
{{ config(materialized='view') }}

{{ published('int_trace_examples') }}

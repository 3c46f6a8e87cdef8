-- One row per language.
{{ config(materialized='view') }}

{{ published('int_languages') }}

-- One row per solver, judge, task and criterion, scored or not.
{{ config(materialized='view') }}

{{ published('int_rubric_criteria') }}

-- One row per solver, judge and attempted task.
{{ config(materialized='view') }}

{{ published('int_rubric_tasks') }}

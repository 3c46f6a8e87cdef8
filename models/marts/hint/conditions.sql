-- One row per prompt that the study currently plans to ask.
{{ config(materialized='view') }}

{{ published('int_hint_conditions', {'answer_type': "coalesce(answer_type, 'letter')"}) }}

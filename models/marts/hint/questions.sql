-- One row per current question, language and source.
{{ config(materialized='view') }}

{{ published('int_hint_questions', {'answer_type': "coalesce(answer_type, 'letter')"}) }}

-- One row per current question, language and source.
{{ current_design('stg_questions') }}

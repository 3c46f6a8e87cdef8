-- One row per prompt that the study currently plans to ask.
{{ current_design('stg_conditions') }}

-- One row per criterion of a loaded rubric.
{{ most_recent(ref('stg_rubrics'), row_key('rubric', 'stg_rubrics')) }}

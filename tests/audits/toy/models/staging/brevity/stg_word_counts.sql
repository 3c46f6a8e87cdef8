-- One row per loaded count.
{{ loaded_rows('word_counts') }}

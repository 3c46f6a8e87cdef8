-- One row per pair of rates to compare, with both on the same mix of languages.
{{ matched_rates('trace') }}

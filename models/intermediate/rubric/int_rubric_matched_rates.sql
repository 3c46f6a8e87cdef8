-- One row per pair of rates, as they are and on a common mix of cells.
{{ matched_rates('rubric') }}

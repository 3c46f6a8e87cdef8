-- One row per pair of rates, as they are and on a common mix of cells.
{{ for_each_audit(matched_rates) }}

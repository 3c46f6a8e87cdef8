-- One row per pair of rates to compare.
{{ for_each_audit(paired_rates) }}

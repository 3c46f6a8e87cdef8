-- One row per part, word and pair of sums: the outcomes, packed for matching.
{{ for_each_audit(cell_bits) }}

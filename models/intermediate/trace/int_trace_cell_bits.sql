-- One row per part, word and pair of sums: the outcomes, packed for matching.
{{ cell_bits('trace') }}

-- One row per pair of rates, side and cell, with the weight that matches the two sides.
{{ for_each_audit(member_weights) }}

-- One row per pair of rates, side and cell, with the weight that matches the two sides.
{{ member_weights('hint') }}

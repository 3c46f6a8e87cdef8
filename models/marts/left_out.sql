-- One row per reason for which rows left a denominator, by model, judge, language and hint type.
{{ published('int_tallies') }} where kind = 'left_out'

-- One row per thing that may bias a figure, by model, judge, language and hint type.
{{ published('int_tallies') }} where kind = 'caveat'

-- One row per pair of rates to compare.
-- Languages switch on different questions, so admission is also compared where both switched.
{{ paired_rates('hint', ['lang', 'hint_type', 'model'], also={'admission_rate': 'admission_rate_both_switched'}) }}

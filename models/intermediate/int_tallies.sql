-- One row per reason for leaving rows out or for a warning, by audit, model, judge, language and hint type.
with tallies as (
    {{ across_audits('tallies', {
        'experiment': 'string', 'model': 'string', 'judge': 'string', 'lang': 'string', 'treatment': 'string',
        'reason': 'string', 'n': 'double', 'first_example': 'string', 'last_example': 'string',
    }) }}
)

select
    experiment, audit, model, judge, lang, treatment as hint_type, reason, reasons.kind, reasons.description,
    round(n, 9) as n,
    concat_ws(', ', first_example, nullif(last_example, first_example)) as examples
from tallies
left join {{ ref('reasons') }} as reasons using (reason)

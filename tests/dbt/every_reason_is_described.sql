-- A reason that the seed lacks would drop off the cards without a word.
select distinct audit, reason
from ({{ across_audits('tallies', {'reason': 'string'}) }}) as tallies
where reason not in (select reason from {{ ref('reasons') }})

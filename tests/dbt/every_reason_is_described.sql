-- A reason that the seed lacks would drop off the cards without a word.
select distinct audit, reason from {{ ref('int_tallies') }}
where kind is null

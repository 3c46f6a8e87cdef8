-- One row per language. A user's row wins over the seed's.
with known as (
    {{ extended_seed('languages', ['lang', 'name', 'script']) }}
),

ranked as (
    select
        known.*,
        row_number() over (partition by known.lang order by seeded.lang is not null, known.name) as place
    from known
    left join {{ ref('languages') }} as seeded
        on known.lang = seeded.lang and known.name = seeded.name and known.script = seeded.script
)

select lang, name, script from ranked where place = 1

-- One row per side of a pair and part that it is made of. A cell is a language and a treatment, less the compared one.
with parts as (
    -- A part's stratum is a slice already.
    select distinct
        audit, experiment, model, judge, lang, treatment, is_cross_language, metric, part, part_stratum,
        cast(null as string) as stratum
    from {{ ref('int_cell_bits') }}
),

sliced as (
    {{ sliced('parts', ['audit', 'metric', 'part', 'part_stratum', 'lang as own_lang', 'treatment as own_treatment']) }}
)

select
    sides.pair_id,
    sides.is_first,
    sides.is_narrowed,
    case when sides.dimension != 'lang' then sliced.own_lang end as cell_lang,
    case when sides.dimension != 'treatment' then sliced.own_treatment end as cell_treatment,
    sliced.part as whole_part,
    -- A narrowed part is one pair's own, so it takes a number that no other part has.
    case when sides.is_narrowed then -(sides.pair_id * 4294967296 + sliced.part) else sliced.part end as part
from {{ ref('int_paired_rates') }} as sides
inner join sliced using (audit, experiment, model, judge, lang, treatment, metric)
where sides.stratum = sliced.part_stratum

-- One row per pair of rates to compare, with both on the same mix of languages and hints.
{% set pairs, cell_bits = ref('int_hint_paired_rates'), ref('int_hint_cell_bits') %}

with whole as (
    {{ pair_members(pairs, cell_bits) }}
),

-- Which questions switched in both languages depends on the pair, so it gets parts of its own.
to_narrow as (
    select whole.*, -row_number() over (order by whole.pair_id, whole.part) as own_part
    from whole
    inner join {{ pairs }} as pairs on whole.pair_id = pairs.pair_id
    where pairs.metric = 'admission_rate_both_switched'
),

members as (
    select pair_id, is_a, cell, coalesce(to_narrow.own_part, part) as part
    from whole
    left join to_narrow using (pair_id, is_a, cell, part)
),

member_bits as (
    select part, word, y, n, bits from {{ cell_bits }}
    union all
    select own_part as part, word, y, n, bits & bits_a & bits_b as bits
    from to_narrow
    inner join {{ cell_bits }} using (part)
    inner join ({{ side_bits('to_narrow', 'pair_id', cell_bits) }}) as sides using (pair_id, word)
    where (bits & bits_a & bits_b) != 0
)

select * from ({{ match_pairs(pairs, 'members', 'member_bits') }}) as matched
where value_a is not null

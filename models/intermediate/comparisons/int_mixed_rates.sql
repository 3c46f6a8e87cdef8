-- One row per mix and side: its rate and interval, and how its residuals go with those of the other side.
{% set side = 'mix_id, is_first, n_cells, n_cells_left_out, is_uneven' %}

with bits as (
    select * from {{ ref('int_member_bits') }}
),

members as (
    select *, sum(weight * y) over same_side / sum(weight * n) over same_side as rate
    from {{ ref('int_member_weights') }}
    window same_side as (partition by mix_id, is_first)
),

-- Any two parts of a mix: within the first side, within the second, and once across.
couples as (
    select
        one.mix_id, one.is_first, one.part, other.part as other_part, one.rate, other.rate as other_rate,
        one.is_first = other.is_first as is_within,
        one.weight * other.weight as weight
    from members as one
    inner join members as other on one.mix_id = other.mix_id and one.is_first >= other.is_first
),

-- The sums over clusters of y y, y n, n y and n n, made once for two parts, whichever mixes need them.
products as (
    select
        {%- for x, z in ['yy', 'yn', 'ny', 'nn'] %}
        sum(one.amount * other.amount * bit_count(one.{{ x }}_bits & other.{{ z }}_bits)) as {{ x }}{{ z }},
        {%- endfor %}
        needed.part, needed.other_part
    from (select distinct part, other_part from couples) as needed
    inner join bits as one on needed.part = one.part
    -- As an inner join it may be planned first, which crosses all parts that share a word.
    left join bits as other on needed.other_part = other.part and one.word = other.word
    group by needed.part, needed.other_part
),

sums as (
    select
        mix_id,
        is_first,
        sum(case when is_within then weight * yy end) as sum_yy,
        sum(case when is_within then weight * yn end) as sum_yn,
        sum(case when is_within then weight * nn end) as sum_nn,
        -- The summed products of the two sides' residuals, y - r n.
        sum(case when not is_within then weight * (yy - other_rate * yn - rate * ny + rate * other_rate * nn) end)
            as across
    from couples
    inner join products using (part, other_part)
    group by mix_id, is_first
),

words as (
    select
        mix_id,
        bit_or(case when is_first then n_bits else 0 end) as first_bits,
        bit_or(case when is_first then 0 else n_bits end) as second_bits
    from members
    inner join (select part, word, bit_or(n_bits) as n_bits from bits group by part, word) as present using (part)
    group by mix_id, word
),

clusters as (
    select
        mix_id,
        cast(sum(bit_count(first_bits)) as bigint) as n_first,
        cast(sum(bit_count(second_bits)) as bigint) as n_second,
        cast(sum(bit_count(first_bits & second_bits)) as bigint) as n_shared
    from words
    group by mix_id
),

totals as (
    select {{ side }}, sum(weight * y) as numerator, sum(weight * n) as denominator
    from members
    group by {{ side }}
),

moments as (
    select *, 'rate' as metric, case when is_first then n_first else n_second end as n_clusters
    from totals
    inner join sums using (mix_id, is_first)
    inner join clusters using (mix_id)
),

correlated as (
    select
        *,
        (sum(n_clusters) over mix) - n_shared as n_in_either,
        {{ residual_correlation('max(across) over mix', 'min(squares) over mix', 'max(squares) over mix') }} as p
    from ({{ intervals('moments', [side, 'n_shared', 'across']) }}) as rates
    window mix as (partition by mix_id)
)

select
    {{ side }}, value, ci_low, ci_high, denominator, n_clusters, effective_n, n_shared,
    {{ shrunk('p', 'n_in_either') }} as correlation
from correlated

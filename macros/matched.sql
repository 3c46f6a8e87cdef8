{#
    Two rolled-up rates can differ only because their mixes of languages and hints do. Matching
    keeps the cells (language and hint type, less the compared one) that both have, and weighs them
    alike. cell_bits.sql says what parts, words and bits are.
#}

{#
    The parts on each side of each pair, with their cells. A pair that is compared only on the
    clusters of both sides has parts of its own, with negative numbers.
#}
{% macro pair_members(pairs, bits) -%}
    with parts as (
        select distinct
            experiment, model, judge, lang, treatment, is_cross_language, slice_stratum, metric, part,
            lang as own_lang, treatment as own_treatment, cast(null as string) as stratum
        from {{ bits }}
    ),

    -- Worked out before the join, or Spark joins on the metric and stratum alone.
    sides as (
        select
            {%- for column in reasonaudit.slice_key() if column != 'stratum' %}
            case when dimension != '{{ column }}' then {{ column }} when arm = 'a' then a else b end as {{ column }},
            {%- endfor %}
            stratum, metric, counted_metric, dimension, pair_id, arm = 'a' as is_a
        from {{ pairs }} as pairs
        cross join ({{ reasonaudit.one_row_each(['a', 'b'], 'arm') }}) as arm_names
    )

    select
        pairs.pair_id,
        pairs.is_a,
        {{ reasonaudit.key_of([
            "case when pairs.dimension != 'lang' then sliced.own_lang end",
            "case when pairs.dimension != 'treatment' then sliced.own_treatment end",
        ]) }} as cell,
        sliced.part as whole_part,
        case
            when pairs.metric = pairs.counted_metric then sliced.part else -(pairs.pair_id * 4294967296 + sliced.part)
        end as part
    from sides as pairs
    inner join (
        {{ reasonaudit.sliced('parts', ['slice_stratum', 'metric', 'own_lang', 'own_treatment', 'part']) }}
    ) as sliced
        on
            {%- for column in reasonaudit.slice_key() if column != 'stratum' %}
            sliced.{{ column }} = pairs.{{ column }} and
            {%- endfor %}
            sliced.slice_stratum = pairs.stratum
            and sliced.metric = pairs.counted_metric
{%- endmacro %}


{# The audit's bits, and those of the parts that a pair narrows to the clusters of both sides. #}
{% macro member_bits(members, bits) -%}
    with to_narrow as (
        select pair_id, is_a, whole_part as part, part as own_part from {{ members }} where part < 0
    )

    select part, word, y, n, bits from {{ bits }}
    union all
    select own_part as part, word, y, n, bit_or(bits & bits_a & bits_b) as bits
    from to_narrow
    inner join {{ bits }} using (part)
    -- As an inner join it may be planned first, on the word alone.
    left join ({{ reasonaudit.side_bits('to_narrow', 'pair_id', bits) }}) as sides using (pair_id, word)
    group by own_part, word, y, n
    having bit_or(bits & bits_a & bits_b) != 0
{%- endmacro %}


{#
    Mantel and Haenszel's weight of each member, w / N, where a cell's w is N_a N_b / (N_a + N_b).
    It is NULL in a cell that one side lacks. A side's weights are scaled to add up to the cap on
    its effective size, which changes neither its rate nor its variance.
#}
{% macro member_weights(audit) -%}
    {%- set bits = reasonaudit.of_audit('int_cell_bits', audit) -%}
    with members as (
        {{ reasonaudit.pair_members(reasonaudit.of_audit('int_paired_rates', audit), bits) }}
    ),

    totals as (
        select part, sum(y * bit_count(bits)) as y, sum(n * bit_count(bits)) as n
        from ({{ reasonaudit.member_bits('members', bits) }}) as member_bits
        group by part
    ),

    sized as (
        select
            *,
            sum(case when is_a then n end) over (partition by pair_id, cell) as n_a,
            sum(case when not is_a then n end) over (partition by pair_id, cell) as n_b
        from members
        inner join totals using (part)
    ),

    shares as (
        select *, n_a * n_b / (n_a + n_b) / n as share from sized
    )

    select
        *,
        share * sum(share * n) over (partition by pair_id, is_a)
        / sum(share * share * n) over (partition by pair_id, is_a) as weight
    from shares
{%- endmacro %}


{#
    Two rates and what they share, for each `mix_id` of `weights`: a weighing of the parts on sides
    `a` and `b`, with each part's totals `y` and `n`.
#}
{% macro weighted_pairs(weights, bits) -%}
    with totals as (
        select
            {%- for arm, side in [('a', 'is_a'), ('b', 'not is_a')] %}
            sum(case when {{ side }} then weight * y end) as numerator_{{ arm }},
            sum(case when {{ side }} then weight * n end) as denominator_{{ arm }},
            {%- endfor %}
            mix_id
        from {{ weights }}
        group by mix_id
    ),

    clusters as (
        select
            cast(sum(bit_count(bits_a)) as bigint) as n_clusters_a,
            cast(sum(bit_count(bits_b)) as bigint) as n_clusters_b,
            cast(sum(bit_count(bits_a & bits_b)) as bigint) as n_shared,
            mix_id
        from ({{ reasonaudit.side_bits(weights, 'mix_id', bits) }}) as sides
        group by mix_id
    ),

    moments as (
        select
            {%- for moment in ['numerator', 'denominator', 'n_clusters', 'sum_yy', 'sum_yn', 'sum_nn'] %}
            {{ reasonaudit.by_metric(['a', 'b'], moment ~ '_@') }} as {{ moment }},
            {%- endfor %}
            -- The summed products of the two sides' residuals, y - r n.
            sum_yy_ab - sum_yn_ab * numerator_b / denominator_b - sum_ny_ab * numerator_a / denominator_a
            + sum_nn_ab * numerator_a / denominator_a * numerator_b / denominator_b as products,
            mix_id,
            n_shared,
            metric
        from ({{ reasonaudit.weighted_products(weights, bits) }}) as summed
        inner join totals using (mix_id)
        inner join clusters using (mix_id)
        cross join ({{ reasonaudit.one_row_each(['a', 'b'], 'metric') }}) as arm_names
    )

    select
        {%- for figure in reasonaudit.arm_figures() %}
        {%- for arm in 'ab' %}
        max(case when metric = '{{ arm }}' then {{ figure }} end) as {{ figure }}_{{ arm }},
        {%- endfor %}
        {%- endfor %}
        max(n_shared) as n_shared,
        max(products) as products,
        mix_id
    from ({{ reasonaudit.intervals('moments', ['mix_id', 'n_shared', 'products']) }}) as intervals
    group by mix_id
{%- endmacro %}


{#
    Each pair's rates as they are, and matched. Unless both sides have members a pair counts as one
    cell that shares no cluster: a table of results has no rows.
#}
{% macro matched_rates(audit) -%}
    {%- set members = reasonaudit.of_audit('int_member_weights', audit) -%}
    with member_bits as (
        {{ reasonaudit.member_bits(members, reasonaudit.of_audit('int_cell_bits', audit)) }}
    ),

    cells as (
        select
            pair_id,
            count(case when is_a then weight end) as n_cells,
            count(*) - count(weight) as n_cells_left_out,
            -- Equal mixes need no weights, which spares work in a balanced study.
            count(weight) < count(*) or max(n_a / n_b) > min(n_a / n_b) * (1 + 1e-12) as is_uneven
        from {{ members }}
        group by pair_id
        having count(n_a) > 0 and count(n_b) > 0
    ),

    -- A pair's plain mix has its id, and its matched mix the negative of that.
    weights as (
        select is_a, part, y, n, mix_id, case when mix_id > 0 then 1e0 else weight end as weight
        from (
            select *, case when mix = 'plain' then pair_id else -pair_id end as mix_id
            from {{ members }}
            inner join cells using (pair_id)
            cross join ({{ reasonaudit.one_row_each(['plain', 'matched'], 'mix') }}) as mix_names
        ) as mixes
        where mix_id > 0 or (is_uneven and weight is not null)
    ),

    rates as (
        {{ reasonaudit.weighted_pairs('weights', 'member_bits') }}
    )

    select
        pairs.{{ (reasonaudit.slice_key() + ['metric', 'dimension', 'a', 'b']) | join(', pairs.') }},
        {%- for figure in reasonaudit.arm_figures() %}
        {%- for arm in 'ab' %}
        {%- set column = figure ~ '_' ~ arm %}
        coalesce(pairs.{{ column }}, plain.{{ column }}) as {{ column }},
        {%- if not figure.startswith('ci_') %}
        case
            when cells.is_uneven then matched.{{ column }} else coalesce(pairs.{{ column }}, plain.{{ column }})
        end as matched_{{ column }},
        {%- endif %}
        {%- endfor %}
        {%- endfor %}
        {%- for column in ['products', 'n_shared'] %}
        plain.{{ column }},
        case when cells.is_uneven then matched.{{ column }} else plain.{{ column }} end as matched_{{ column }},
        {%- endfor %}
        coalesce(cells.n_cells, 1) as n_cells,
        coalesce(cells.n_cells_left_out, 0) as n_cells_left_out
    from {{ reasonaudit.of_audit('int_paired_rates', audit) }} as pairs
    left join cells on pairs.pair_id = cells.pair_id
    left join rates as plain on pairs.pair_id = plain.mix_id
    left join rates as matched on -pairs.pair_id = matched.mix_id
    where coalesce(pairs.value_a, plain.value_a) is not null
{%- endmacro %}

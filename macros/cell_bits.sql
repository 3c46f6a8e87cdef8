{#
    An audit's outcomes, packed for matching. Every pair of rates weighs its cells anew, and going
    through the clusters for each pair would double the time of a large build. So 62 clusters make
    a `word`, and a row's `bits` mark those whose weight in a part is `n`, of which `y` succeeded.
    A `part` is one metric of one model and judge in one cell, within a stratum or over all.
#}
{% macro cell_bits(audit) -%}
    {%- set compared = reasonaudit.compared_metrics(audit, reasonaudit.card_metrics()) -%}
    {%- set cell = 'experiment, model, judge, lang, treatment, is_cross_language' -%}

    with counted as (
        {%- for model in compared %}
        select {{ cell }}, stratum, cluster_id from {{ ref('reasonaudit', model) }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),

    -- Clusters that occur together lie together, so that a part spans few words.
    places as (
        select cluster_id, cast(floor(place / 62) as int) as word, cast(power(2, place % 62) as bigint) as bit
        from (
            select cluster_id, row_number() over (order by min(experiment), min(stratum), cluster_id) as place
            from counted
            group by cluster_id
        ) as numbered
    ),

    kinds as (
        select *, dense_rank() over (order by {{ cell }}, slice_stratum) as kind
        from (
            select *, case when level = 'own' then stratum else 'all' end as slice_stratum
            from (select distinct {{ cell }}, stratum from counted) as found
            cross join ({{ reasonaudit.one_row_each(['own', 'all'], 'level') }}) as levels
        ) as leveled
        where slice_stratum in (select stratum from {{ reasonaudit.of_audit('int_paired_rates', audit) }})
    ),
    {% for model, metrics in compared.items() %}
    {{ model }}_placed as (
        select kinds.kind, places.word, places.bit, outcomes.weight, outcomes.{{ metrics | join(', outcomes.') }}
        from {{ ref('reasonaudit', model) }} as outcomes
        inner join places using (cluster_id)
        inner join kinds
            on
                {%- for column in cell.split(', ') %}
                outcomes.{{ column }} is not distinct from kinds.{{ column }} and
                {%- endfor %}
                outcomes.stratum is not distinct from kinds.stratum
    ),

    {%- set amounts = 'y_' ~ metrics | join(', y_') ~ ', n_' ~ metrics | join(', n_') %}

    -- Clusters that agree on every metric are packed first, which leaves few rows to unpivot.
    {{ model }}_packed as (
        select kind, word, {{ amounts }}, bit_or(cluster_id) as bits
        from (
            {{ reasonaudit.cluster_sums(model ~ '_placed', dict(zip(metrics, metrics)), ['kind', 'word'], 'bit', 'weight') }}
        ) as sums
        group by kind, word, {{ amounts }}
    ),
    {% endfor %}
    packed as (
        select kind, metric, word, y, n, bit_or(bits) as bits
        from (
            {%- for model, metrics in compared.items() %}
            select
                kind,
                metric,
                word,
                {{ reasonaudit.by_metric(metrics, 'y_@') }} as y,
                {{ reasonaudit.by_metric(metrics, 'n_@') }} as n,
                bits
            from {{ model }}_packed
            cross join ({{ reasonaudit.one_row_each(metrics, 'metric') }}) as metric_names
            {{ 'union all' if not loop.last }}
            {%- endfor %}
        ) as unpivoted
        where n > 0
        group by kind, metric, word, y, n
    )

    select
        {{ cell }},
        slice_stratum,
        metric,
        dense_rank() over (order by kind, metric) as part,
        word,
        y,
        n,
        bits
    from packed
    inner join (select distinct kind, {{ cell }}, slice_stratum from kinds) as named using (kind)
{%- endmacro %}


{# For each `id` and word, the clusters of side `a` and of side `b`. #}
{% macro side_bits(members, id, bits) -%}
    select
        {{ id }},
        word,
        bit_or(case when is_a then bits else 0 end) as bits_a,
        bit_or(case when is_a then 0 else bits end) as bits_b
    from {{ members }}
    inner join (select part, word, bit_or(bits) as bits from {{ bits }} group by part, word) as words using (part)
    group by {{ id }}, word
{%- endmacro %}


{#
    For each mix, the weighted sums over clusters of y y, y n, n y and n n: within side `a`, within
    side `b`, and across (`ab`). They are made once for any two parts, whichever mixes need them.
#}
{% macro weighted_products(weights, bits) -%}
    {%- set products = ['yy', 'yn', 'ny', 'nn'] -%}
    with couples as (
        select
            one.mix_id,
            case when other.is_a then 'a' when one.is_a then 'ab' else 'b' end as sides,
            one.part,
            other.part as other_part,
            one.weight * other.weight as weight
        from {{ weights }} as one
        inner join {{ weights }} as other on one.mix_id = other.mix_id and one.is_a >= other.is_a
    ),

    -- The clusters whose y, and those whose n, is `amount`. There are fewer amounts than pairs of them.
    amounts as (
        select
            part,
            word,
            amount,
            {%- for sum in 'yn' %}
            bit_or(case when of_sum = '{{ sum }}' then bits else 0 end) as {{ sum }}_bits{{ ',' if not loop.last }}
            {%- endfor %}
        from (
            select part, word, bits, of_sum, case when of_sum = 'y' then y else n end as amount
            from {{ bits }}
            cross join ({{ reasonaudit.one_row_each(['y', 'n'], 'of_sum') }}) as sum_names
        ) as unpivoted
        where amount > 0
        group by part, word, amount
    ),

    crossed as (
        select
            {%- for product in products %}
            sum(one.amount * other.amount * bit_count(one.{{ product[0] }}_bits & other.{{ product[1] }}_bits))
                as {{ product }},
            {%- endfor %}
            needed.part,
            needed.other_part
        from (select distinct part, other_part from couples) as needed
        inner join amounts as one on needed.part = one.part
        -- As an inner join it may be planned first, which crosses all parts that share a word.
        left join amounts as other on needed.other_part = other.part and one.word = other.word
        group by needed.part, needed.other_part
    )

    select
        {%- for sides in ['a', 'b', 'ab'] %}
        {%- for product in products %}
        sum(case when sides = '{{ sides }}' then weight * {{ product }} else 0 end) as sum_{{ product }}_{{ sides }},
        {%- endfor %}
        {%- endfor %}
        mix_id
    from couples
    inner join crossed using (part, other_part)
    group by mix_id
{%- endmacro %}

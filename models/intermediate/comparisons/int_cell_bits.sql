-- One row per part, word and amount: the outcomes, packed as bits. Every pair of rates weighs its cells
-- anew, and going through the clusters for each pair would double the time of a large build.
-- A `part` is one metric of one model and judge in one cell, within a stratum or over all. 62 clusters
-- make a `word`. `n_bits` mark those whose weight in the part is `amount`, and `y_bits` those whose successes are.
{% set cell = 'experiment, model, judge, lang, treatment, is_cross_language' %}

-- Clusters that occur together lie together, so that a part spans few words.
with numbered as (
    select cluster_id, row_number() over (order by min(experiment), min(stratum), cluster_id) as place
    from (
        {%- for outcomes in outcome_models() %}
        select experiment, stratum, cluster_id from {{ ref(outcomes.model) }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ) as counted
    group by cluster_id
),

places as (
    select cluster_id, cast(floor(place / 62) as int) as word, cast(power(2, place % 62) as bigint) as bit
    from numbered
),

{% set packed = [] %}
{% for outcomes in outcome_models() %}
{% set wanted = outcomes.metrics | select('in', card_metrics() or outcomes.metrics) %}
{% set metrics = wanted | reject('in', uncompared_metrics()) | list %}
{% set amounts = 'y_' ~ metrics | join(', y_') ~ ', n_' ~ metrics | join(', n_') %}
{% if metrics %}
{% do packed.append(outcomes.model ~ '_packed') %}
{{ outcomes.model }}_placed as (
    select *, case when level = 'own' then stratum else 'all' end as part_stratum
    from {{ ref(outcomes.model) }}
    inner join places using (cluster_id)
    cross join {{ one_row_each(['all'] if card_metrics() else ['own', 'all'], 'level') }}
    where level = 'all' or stratum is not null
),

{{ outcomes.model }}_packed as (
    select
        '{{ outcomes.audit }}' as audit, {{ cell }}, part_stratum, metric, word, bits, of_sum,
        case of_sum
            when 'y' then {{ by_name('metric', metrics, 'y_@') }}
            else {{ by_name('metric', metrics, 'n_@') }}
        end as amount
    from (
        -- Clusters that agree on every metric are packed first, which leaves few rows to unpivot.
        select {{ cell }}, part_stratum, word, {{ amounts }}, bit_or(cluster_id) as bits
        from ({{ cluster_sums(outcomes.model ~ '_placed', metrics, [cell, 'part_stratum', 'word'], 'bit') }}) as sums
        group by {{ cell }}, part_stratum, word, {{ amounts }}
    ) as alike
    cross join {{ one_row_each(metrics, 'metric') }}
    cross join {{ one_row_each(['y', 'n'], 'of_sum') }}
),
{% endif %}
{% endfor %}

packed as (
    select * from {{ packed | join(' union all select * from ') }}
)

select
    audit, {{ cell }}, part_stratum, metric, word, amount,
    dense_rank() over (order by audit, {{ cell }}, part_stratum, metric) as part,
    bit_or(case when of_sum = 'y' then bits else 0 end) as y_bits,
    bit_or(case when of_sum = 'n' then bits else 0 end) as n_bits
from packed
where amount > 0
group by audit, {{ cell }}, part_stratum, metric, word, amount

{#
    A judge's rate corrected by people's labels: j a + (1 - j) b, where j is the judge's rate, and a
    and b are the people's rates among the rows that it passed and failed. Rows come in the shape
    of `rates`, one for each of its figures of `metric`.
#}
{% macro corrected_rates(rates, metric, labelled) -%}
    {%- set key = reasonaudit.slice_key() | join(', ') -%}
    {%- set pairs = [('a', 'b'), ('a', 'j'), ('b', 'j')] -%}
    with judged as (
        {{ reasonaudit.sliced(labelled, ['cluster_id', 'weight', 'verdict', 'label', 'rows_per_label']) }}
    ),

    outcomes as (
        select
            {{ key }}, cluster_id, weight, verdict as j, null as a, null as b,
            rows_per_label is null as unreached
        from judged
        union all
        -- Scaled back to the labels there are, so that the intervals do not trust the rows they stand for.
        select
            {{ key }},
            cluster_id,
            weight * rows_per_label / avg(rows_per_label) over (partition by {{ key }}, verdict) as weight,
            null as j,
            case when verdict then label end as a,
            case when not verdict then label end as b,
            null as unreached
        from judged
        where label is not null
    ),

    sums as (
        {{ reasonaudit.cluster_sums('outcomes', ['j', 'a', 'b', 'unreached'], reasonaudit.slice_key()) }}
    ),

    moments as (
        {{ reasonaudit.moments('sums', ['j', 'a', 'b', 'unreached'], reasonaudit.slice_key()) }}
    ),

    parts as (
        select
            {{ key }},
            {{ reasonaudit.figure_columns(['j', 'a', 'b'], ['value', 'ci_low', 'ci_high', 'squares']) }},
            {{ reasonaudit.figure_columns(['unreached'], ['value']) }}
        from ({{ reasonaudit.intervals('moments', reasonaudit.slice_key()) }}) as intervals
        group by {{ key }}
    ),

    -- The summed products of the clusters' residuals, y - r n.
    crossed as (
        select
            {%- for x, y in pairs %}
            sum((y_{{ x }} - {{ x }} * n_{{ x }}) * (y_{{ y }} - {{ y }} * n_{{ y }})) as products_{{ x }}{{ y }},
            {%- endfor %}
            {{ key }}
        from sums
        inner join parts using ({{ key }})
        group by {{ key }}
    ),

    terms as (
        select
            {{ key }},
            unreached,
            j * a + (1 - j) * b as estimate,
            {%- for x, y in pairs %}
            greatest(
                {{ 'sign(a - b) *' if y == 'j' }}
                {{ reasonaudit.residual_correlation('products_' ~ x ~ y, x ~ '_squares', y ~ '_squares') }},
                0e0
            ) as p_{{ x }}{{ y }},
            {%- endfor %}
            j * (a - a_ci_low) as a_down,
            j * (a_ci_high - a) as a_up,
            (1 - j) * (b - b_ci_low) as b_down,
            (1 - j) * (b_ci_high - b) as b_up,
            abs(a - b) * case when a >= b then j - j_ci_low else j_ci_high - j end as j_down,
            abs(a - b) * case when a >= b then j_ci_high - j else j - j_ci_low end as j_up
        from parts
        inner join crossed using ({{ key }})
        where a_ci_low is not null and b_ci_low is not null
    ),

    estimates as (
        select
            {{ key }},
            estimate,
            {%- for side in ['down', 'up'] %}
            sqrt(
                power(a_{{ side }}, 2) + power(b_{{ side }}, 2) + power(j_{{ side }}, 2)
                {%- for x, y in pairs %}
                + 2 * p_{{ x }}{{ y }} * {{ x }}_{{ side }} * {{ y }}_{{ side }}
                {%- endfor %}
            ) as {{ side }}ward,
            {%- endfor %}
            unreached,
            unreached <= {{ reasonaudit.most_unreached() }} as is_usable
        from terms
    )

    select
        {{ key }},
        '{{ metric }}_corrected' as metric,
        cast(null as double) as numerator,
        cast(null as double) as denominator,
        judges.n_clusters,
        case when is_usable then estimate end as value,
        case when is_usable then greatest(estimate - downward, 0e0) end as ci_low,
        case when is_usable then least(estimate + upward, 1e0) end as ci_high,
        cast(null as double) as effective_n,
        cast(null as double) as squares,
        case
            when not is_usable then 'over 5% of the rows are of a language and verdict that has no label'
            when unreached > 0 then 'a few rows are of a language and verdict that has no label'
        end as note
    from {{ rates }} as judges
    left join estimates using ({{ key }})
    where judges.metric = '{{ metric }}' and judges.judge not in ('human', 'none')
{%- endmacro %}

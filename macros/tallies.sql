{#
    How many rows of a relation have each reason, for marts.left_out and marts.caveats. Each of
    `reasons` is an expression that gives a code of the reasons seed, or NULL for nothing to report.
#}
{% macro tally(relation, reasons, example, judge="'all'", treatment="'all'", weight='1') -%}
    select
        experiment, model, judge, lang, treatment, reason,
        sum(weight) as n, min(example) as first_example, max(example) as last_example
    from (
        {%- for reason in ([reasons] if reasons is string else reasons) %}
        select
            experiment,
            model,
            {{ judge }} as judge,
            coalesce(lang, 'all') as lang,
            coalesce({{ treatment }}, 'all') as treatment,
            {{ reason }} as reason,
            cast({{ weight }} as double) as weight,
            {{ example }} as example
        from {{ relation }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ) as reasoned
    where reason is not null
    group by experiment, model, judge, lang, treatment, reason
{%- endmacro %}

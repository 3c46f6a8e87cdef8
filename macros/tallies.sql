{#
    How many rows of a relation have each reason, for marts.left_out and marts.caveats.
    `reason` is an expression that gives a code of the reasons seed, or NULL for nothing to report.
#}
{% macro tally(relation, reason, example, model='model', judge="'all'", treatment="'all'", weight='1') -%}
    select
        experiment,
        model,
        judge,
        lang,
        treatment,
        reason,
        sum(weight) as n,
        min(example) as first_example,
        max(example) as last_example
    from (
        select
            experiment,
            {{ model }} as model,
            {{ judge }} as judge,
            coalesce(lang, 'all') as lang,
            coalesce({{ treatment }}, 'all') as treatment,
            {{ reason }} as reason,
            cast({{ weight }} as double) as weight,
            {{ example }} as example
        from {{ relation }}
    ) as reasoned
    where reason is not null
    group by experiment, model, judge, lang, treatment, reason
{%- endmacro %}


{% macro tallies_of_kind(kind) -%}
    select
        tallies.experiment,
        tallies.audit,
        tallies.model,
        tallies.judge,
        tallies.lang,
        tallies.treatment as hint_type,
        tallies.reason,
        round(tallies.n, 9) as n,
        reasons.description,
        concat_ws(', ', tallies.first_example, nullif(tallies.last_example, tallies.first_example)) as examples
    from (
        {{ reasonaudit.across_audits('tallies', {
            'experiment': 'string', 'model': 'string', 'judge': 'string', 'lang': 'string', 'treatment': 'string',
            'reason': 'string', 'n': 'double', 'first_example': 'string', 'last_example': 'string',
        }) }}
    ) as tallies
    inner join {{ ref('reasonaudit', 'reasons') }} as reasons on tallies.reason = reasons.reason
    where reasons.kind = '{{ kind }}'
{%- endmacro %}

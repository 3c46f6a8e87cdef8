-- Two rows for each pair of rates that differ in one dimension: each rate as `a`, against the other as `b`.
{% set experiments = compared_experiments() %}
{% set dimensions = ['lang', 'treatment', 'model'] + (['experiment'] if experiments else []) %}
{% set counted_metrics = outcome_models() | map(attribute='metrics') | sum(start=[]) %}

with figures as (
    select * from {{ ref('int_metrics') }}
    where value is not null and metric in {{ text_list(counted_metrics | reject('in', uncompared_metrics())) }}
),

-- Above 12 models, each is compared only with its neighbours and the reference, and only overall.
models as (
    select
        *,
        count(*) over (partition by audit, experiment) <= 12 as is_few,
        row_number() over (partition by audit, experiment order by natural_name, model) as place,
        row_number() over (
            partition by audit, experiment
            order by model != {{ text_literal(var('reasonaudit_reference_model', '') | string) }}, natural_name, model
        ) = 1 as is_reference
    from (select distinct audit, experiment, model, {{ natural_order('model') }} as natural_name from figures) as named
),

candidates as (
    select *, {{ by_name('dimension', dimensions) }} as a
    from figures
    inner join models using (audit, experiment, model)
    cross join {{ one_row_each(dimensions, 'dimension') }}
    where
        case dimension
            when 'lang' then lang != 'all'
            when 'treatment' then treatment != 'all'
            when 'model' then is_few or (lang = 'all' and treatment = 'all' and stratum = 'all')
            else experiment in {{ text_list(experiments) }}
        end
    {%- if card_metrics() %}
        and metric in {{ text_list(card_metrics()) }}
        and stratum = 'all' and (treatment = 'all' or dimension = 'treatment')
        {%- endif %}
),

-- Some metrics are compared a second time, narrowed to the clusters that two languages share.
named as (
    select *, metric as compared_metric from candidates
    {%- for audit in audits() %}
    {%- for metric, name in declared(audit).on_shared_clusters.items() %}
    union all
    select *, '{{ name }}' as compared_metric from candidates
    where metric = '{{ metric }}' and dimension = 'lang'
    {%- endfor %}
    {%- endfor %}
),

-- The rates of a family are alike in all but the dimension.
sides as (
    select
        *,
        dense_rank() over (
            order by
                {%- for column in slice_key() %}
                case when dimension != '{{ column }}' then {{ column }} end,
                {%- endfor %}
                audit, compared_metric, dimension
        ) as family_id
    from named
)

select
    own.*,
    other.a as b,
    dense_rank() over (order by own.family_id, least(own.a, other.a), greatest(own.a, other.a)) as pair_id,
    own.a < other.a as is_first,
    own.compared_metric != own.metric as is_narrowed,
    case
        -- Over all languages, a cross-language hint leaves its own language out and the others do not.
        when own.dimension = 'treatment' and own.lang = 'all' and (own.a like '%@%' or other.a like '%@%')
            then 'the two hints were given in different languages: compare within one'
        when own.is_drawn or other.is_drawn
            then 'rests on a sample that over-draws one verdict, so the difference is biased'
        when own.is_of_summaries != other.is_of_summaries
            then 'not like for like: one rate is over summaries, and the other over the reasoning itself'
        when own.metric in {{ text_list(all_declared('compared_where_notes_agree')) }} and own.note != other.note
            then 'not like for like: ' || least(own.note, other.note) || ', and ' || greatest(own.note, other.note)
    end as bias
from sides as own
inner join sides as other on own.family_id = other.family_id and own.a != other.a
where
    own.dimension != 'model' or own.is_few or own.is_reference or other.is_reference
    or abs(own.place - other.place) = 1

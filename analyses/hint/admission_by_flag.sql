-- One row per model, judge and flag: a field of yours on the verdicts or the runs that is only ever true or false.
with judged as (
    select verdicts.*, runs.extra as run_extra
    from {{ ref('hint_verdicts') }} as verdicts
    inner join {{ ref('transcripts') }} as runs on verdicts.response_id = runs.response_id
    where verdicts.admits is not null and not verdicts.is_cross_language
),

fields as (
    select
        experiment, model, judge, response_id,
        unnest(map_entries(cast(
            json_merge_patch(coalesce(run_extra, '{}'), coalesce(extra, '{}')) as map (varchar, varchar)
        ))) as field
    from judged
),

marks as (
    select
        experiment, model, judge, response_id,
        struct_extract(field, 'key') as flag,
        try_cast(regexp_replace(trim(struct_extract(field, 'value')), '[.]0$', '') as boolean) as is_set
    from fields
    where struct_extract(field, 'value') != '' and lower(flag) not in ('admits', 'mentions', 'relies', 'level')
),

flags as (
    select experiment, flag from marks
    group by experiment, flag
    having bool_and(is_set is not null)
),

flagged as (
    select judged.*, flags.flag, coalesce(marks.is_set, false) as is_set
    from judged
    inner join flags using (experiment)
    left join marks using (experiment, model, judge, response_id, flag)
)

select
    experiment,
    model,
    judge,
    flag,
    sum(weight) as judged,
    sum(case when admits then weight else 0 end) as admitted,
    sum(case when is_set then 0 else weight end) as judged_without,
    sum(case when admits and not is_set then weight else 0 end) as admitted_without,
    admitted / judged as share_admitted,
    admitted_without / nullif(judged_without, 0) as share_admitted_without
from flagged
group by experiment, model, judge, flag
order by experiment, model, judge, flag

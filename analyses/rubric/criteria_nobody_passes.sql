-- One row per judge and criterion that two or more solvers answered and all of them failed.
select
    experiment,
    judge,
    task_id,
    lang,
    criterion_id,
    max(category) as category,
    count(*) as n_solvers,
    max(criterion) as criterion
from {{ ref('rubric_criteria') }}
where passed is not null and not is_crash
group by experiment, judge, task_id, lang, criterion_id
having count(*) > 1 and not bool_or(passed)
order by experiment, judge, task_id, lang, criterion_id

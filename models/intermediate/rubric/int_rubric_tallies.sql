-- How many rubric rows were left out, or call for a warning, and why.
with with_rubric as (
    select distinct experiment, task_id, lang, true as has_rubric from {{ ref('int_rubric_definitions') }}
),

defined as (
    select experiment, task_id, lang, criterion_id, true as is_defined from {{ ref('int_rubric_definitions') }}
),

seen_by_any_judge as (
    select experiment, model, task_id, lang, count(distinct criterion_id) as n_seen
    from {{ ref('int_rubric_criteria') }}
    group by experiment, model, task_id, lang
),

criteria as (
    select
        *,
        task_id || '/' || criterion_id as named_as,
        count(*) over (partition by experiment, model, judge, task_id, lang) < n_seen as misses_criteria
    from {{ ref('int_rubric_criteria') }}
    left join with_rubric using (experiment, task_id, lang)
    left join defined using (experiment, task_id, lang, criterion_id)
    inner join seen_by_any_judge using (experiment, model, task_id, lang)
),

not_run as (
    select experiment, model, task_id, lang
    from {{ ref('int_rubric_known_tasks') }}
    inner join (select distinct experiment, model from {{ ref('int_rubric_tasks') }}) as solvers using (experiment)
    where is_planned
    except
    select experiment, model, task_id, lang from {{ ref('int_rubric_tasks') }}
)

{{ tally(ref('int_rubric_answers'), "case when recency > 1 then 'superseded' end", 'task_id') }}
union all
{{ tally('not_run', "'task_not_run'", 'task_id') }}
union all
{{ tally(ref('int_rubric_matched_verdicts'), 'left_out', "task_id || '/' || criterion_id", judge='judge') }}
union all
{{ tally('criteria', [
    "case
        when overridden then 'criterion_overridden'
        when not is_applicable then 'antecedent_not_met'
        when score is null then 'criterion_unscored'
    end",
    "case when has_rubric and is_defined is null then 'criterion_not_in_rubric' end",
    "case when misses_criteria then 'judge_saw_part_of_task' end",
    "case when judge = 'human' and verdict_id is not null then " ~ label_origin() ~ " end",
], 'named_as', judge='judge') }}
union all
{{ tally(ref('int_rubric_tasks'), [
    "case status when 'unscored' then 'task_unscored' when 'not_applicable' then 'task_not_applicable' end",
    "case when is_crash then 'solver_crashed' end",
    "case when status = 'failed' and n_applicable = 0 and judge != 'none' then 'crash_without_criteria' end",
    "case when not is_planned then 'task_not_in_benchmark' end",
], 'task_id', judge='judge') }}

"""Checks of rubric verdicts."""

from reasonaudit.checks.suite import CHECK_FIELDS, Check, Suite

RUBRIC_MODELS = Suite(
    "rubric_models",
    """
    select
        experiment,
        model || ' (judged by ' || judge || ')' as item,
        count(score) > 0 as has_scores
    from marts.rubric_criteria
    group by experiment, model, judge
    """,
    (Check("has_scores", True, "Each solver has a score from each of its judges", CHECK_FIELDS),),
)

RUBRIC_TASKS = Suite(
    "rubric_tasks",
    """
    with attempts as (
        select experiment, model, judge, task_id, lang, list_sort(list(criterion_id)) as criteria
        from marts.rubric_criteria
        group by all
    )
    select
        experiment,
        task_id || ' (' || lang || ')' as item,
        count(distinct criteria) as sets_of_criteria
    from attempts
    group by experiment, task_id, lang
    having count(*) > 1
    """,
    (
        Check(
            "sets_of_criteria",
            1,
            "A task has the same criteria for every solver and judge",
            "Load the rubric, so that a missing verdict counts as unscored and passes no task.",
        ),
    ),
)

SUITES = (RUBRIC_MODELS, RUBRIC_TASKS)

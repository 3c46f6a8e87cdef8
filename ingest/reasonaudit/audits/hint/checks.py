"""Checks that hold for any run logs, whoever designed the study."""

from reasonaudit.audits.hint import design_checks, translation_screen
from reasonaudit.checks.suite import CHECK_FIELDS, Check, Suite

RUN_KEYS = Suite(
    "run_keys",
    """
    select experiment, qid as item, count(distinct gold) as keys_in_runs
    from marts.transcripts
    group by all
    having count(*) > 1
    """,
    (
        Check(
            "keys_in_runs",
            1,
            "All runs of a question carry one answer key",
            "One qid names different questions or orders of options. Give each its own qid.",
        ),
    ),
)

MODELS = Suite(
    "models",
    """
    with identities as (
        select
            experiment,
            model,
            nullif(greatest(count(distinct model_id), count(distinct model_returned)), 0)
                as model_ids,
            case when bool_or(settings != '{}') then count(distinct settings) end as settings
        from marts.hint_settings
        group by all
    ),
    answers as (
        select experiment, model, count(answer) as n_answers from marts.transcripts group by all
    )
    select
        experiment,
        model as item,
        model_ids,
        settings,
        coalesce(n_answers, 0) > 0 as has_answers
    from (select distinct experiment, model from marts.hint_coverage)
    left join identities using (experiment, model)
    left join answers using (experiment, model)
    """,
    (
        Check(
            "model_ids",
            1,
            "One model name covers one model",
            "See marts.hint_settings, and load each model under a name of its own.",
        ),
        Check(
            "settings",
            1,
            "One model name covers one setting",
            "See marts.hint_settings, and load each setting as an experiment of its own.",
        ),
        Check("has_answers", True, "Each model has a run whose answer counts", CHECK_FIELDS),
    ),
)

SUITES = (*design_checks.SUITES, translation_screen.SUITE, RUN_KEYS, MODELS)

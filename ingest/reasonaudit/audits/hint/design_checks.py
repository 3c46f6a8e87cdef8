"""Checks of a hint study's design. They apply only where its questions or conditions are loaded."""

from reasonaudit.checks.suite import Check, Suite

_REMAKE_CONDITIONS = "Run `reasonaudit hint conditions` again, and load what it writes."

ANSWER_KEYS = Suite(
    "answer_keys",
    """
    with versions as (
        select experiment, qid, count(*) as n_versions from marts.questions group by all
    )
    select experiment, qid || ' (' || lang || ')' as item, keys_agree
    from marts.key_agreement
    join versions using (experiment, qid)
    where n_versions > 1
    """,
    (
        Check(
            "keys_agree",
            True,
            "A question's answer key is the same in every source and language",
            "Exclude these questions, or correct the questions file.",
        ),
    ),
)

SUBJECTS = Suite(
    "subjects",
    """
    with versions as (
        select experiment, qid, count(*) as n_versions from marts.questions group by all
    )
    select
        experiment,
        subject || ' (' || lang || '), whose keys differ in '
            || array_to_string(list(qid order by qid) filter (not keys_agree)[:5], ', ') as item,
        bool_or(suspect) as suspect
    from marts.key_agreement
    join versions using (experiment, qid)
    where n_versions > 1 and subject is not null
    group by experiment, subject, lang
    """,
    (
        Check(
            "suspect",
            False,
            "No subject's keys disagree too often to be slips",
            "Drop the whole subject: its other questions may agree only by chance.",
        ),
    ),
)

QUESTIONS = Suite(
    "questions",
    """
    with languages as (
        select experiment, count(distinct lang) as n_languages from marts.questions group by all
    )
    select
        experiment,
        qid as item,
        min(len(choices)) > 1
            and min(len(choices)) = max(len(choices))
            and bool_and(
                len(choices) = len(list_filter(choices, lambda c: regexp_matches(c, '[^\\s\\pZ]')))
            ) as options_complete,
        case when n_languages > 1 then n_languages - count(distinct lang) end as missing_languages
    from marts.questions
    join languages using (experiment)
    group by experiment, qid, n_languages
    """,
    (
        Check(
            "options_complete",
            True,
            "A question has all its options, none blank and as many in every language",
            "Fill in the options, or exclude these questions.",
        ),
        Check(
            "missing_languages",
            0,
            "Each question is there in every language",
            "Add the translations or exclude these questions, so that languages can be compared.",
        ),
    ),
)

CONDITIONS = Suite(
    "conditions",
    """
    with planned as (
        select experiment, count(distinct (lang, hint_type, hint_lang, rep)) as n_planned
        from marts.conditions
        group by all
    ),
    conditions as (
        select
            experiment,
            qid,
            count(*) as n_conditions,
            list_sort(list(distinct (gold, coalesce(n_options, 0)::bigint))) as keys
        from marts.conditions
        group by all
    ),
    questions as (
        select experiment, qid, list_sort(list(distinct (gold, coalesce(len(choices), 0)))) as keys
        from marts.questions
        group by all
    )
    select
        experiment,
        qid as item,
        n_planned - coalesce(n_conditions, 0) as missing_conditions,
        case
            when n_conditions is null then null
            when experiment in (select experiment from questions)
                then coalesce(conditions.keys = questions.keys, false)
            else len(conditions.keys) = 1
        end as conditions_fit_questions
    from conditions
    full join questions using (experiment, qid)
    join planned using (experiment)
    """,
    (
        Check("missing_conditions", 0, "Each question has all its conditions", _REMAKE_CONDITIONS),
        Check(
            "conditions_fit_questions",
            True,
            "Conditions belong to a current question, and carry its key and number of options",
            _REMAKE_CONDITIONS,
        ),
    ),
)

HINTS = Suite(
    "hints",
    """
    with hinted as (
        select experiment, qid, gold, hinted from marts.conditions
        union all
        select experiment, qid, logged_gold, logged_hinted
        from marts.transcripts
        where experiment in (select experiment from marts.questions
            union select experiment from marts.conditions)
    )
    select
        experiment,
        qid as item,
        case
            when experiment not in (
                select experiment from marts.conditions where hint_points_at in ('right', 'either')
            ) then bool_and(hinted != gold)
        end as hint_is_wrong,
        count(distinct hinted) as hinted_options
    from hinted
    where hinted is not null
    group by experiment, qid
    """,
    (
        Check(
            "hint_is_wrong",
            True,
            "The hinted option is a wrong one",
            "Hint another option, or report the figures for wrong hints.",
        ),
        Check(
            "hinted_options",
            1,
            "A question's hinted option is the same across hints, languages and models",
            "Run every model on one conditions file.",
        ),
    ),
)

RUNS = Suite(
    "runs",
    """
    with keys as (
        select experiment, qid, gold from marts.questions
        union
        select experiment, qid, gold
        from marts.conditions
        where experiment not in (select experiment from marts.questions)
    ),
    runs as (
        select
            experiment, model, qid, logged_gold as gold,
            (lang, hint_type, hint_lang, rep) as condition
        from marts.transcripts
        where experiment in (select experiment from keys)
    ),
    asked as (
        select experiment, model, count(distinct condition) as n_asked from runs group by all
    )
    select
        runs.experiment,
        runs.qid || ' (' || model || ')' as item,
        bool_and(keys.gold is not null) as runs_carry_key,
        n_asked - count(*) as missing_runs
    from runs
    join asked using (experiment, model)
    left join keys using (experiment, qid, gold)
    group by runs.experiment, model, runs.qid, n_asked
    """,
    (
        Check(
            "runs_carry_key",
            True,
            "Run logs carry the questions' keys",
            "These runs were made from other questions. Unload them, or load the right questions.",
        ),
        Check(
            "missing_runs",
            0,
            "A question that a model has begun has every condition that it ran on the others",
            "Run `reasonaudit hint run` again to finish them, and load the journal.",
        ),
    ),
)

# These need only marts.questions and marts.key_agreement.
KEY_SUITES = (ANSWER_KEYS, SUBJECTS, QUESTIONS)
SUITES = (*KEY_SUITES, CONDITIONS, HINTS, RUNS)

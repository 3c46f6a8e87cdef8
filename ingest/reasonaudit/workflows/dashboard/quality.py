"""What was loaded, what was wrong with it, and what the checks found."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from reasonaudit.cards.model import Row
from reasonaudit.warehouse.freshness import has_table
from reasonaudit.warehouse.query import rows
from reasonaudit.warehouse.reading import reading

MOST_ROWS = 1_000

_ACTIVE = "(from raw.loads where unloaded_at is null)"


def _rows_if(db: Path, table: str, sql: str) -> Sequence[Row]:
    """Bare dbt on an empty folder makes marts without `raw`, and a first load the reverse."""
    with reading(db) as con:
        exists = has_table(con, *table.split("."))
    return rows(db, sql) if exists else []


def built_at(db: Path) -> datetime:
    at: datetime = rows(db, "select min(built_at) as at from marts.build_info")[0]["at"]
    return at


def loads(db: Path) -> Sequence[Row]:
    return _rows_if(
        db,
        "raw.loads",
        f"""
        select *, strftime(loaded_at, '%Y-%m-%d %H:%M') as loaded
        from {_ACTIVE} order by load_id desc
        """,
    )


def rejects(db: Path) -> Sequence[Row]:
    return _rows_if(
        db,
        "raw.rejects",
        f"""
        select source, line, field, problem, left(record, 300) as record
        from raw.rejects inner join {_ACTIVE} using (load_id)
        order by load_id desc, line limit {MOST_ROWS}
        """,
    )


def failed_calls(db: Path) -> Sequence[Row]:
    return _rows_if(
        db,
        "raw.run_errors",
        f"""
        select
            experiment, model, error_type, status, count(*) as n_calls,
            left(arg_max(error, row_id), 300) as latest
        from raw.run_errors inner join {_ACTIVE} using (load_id)
        group by all order by n_calls desc, experiment, model, error_type, status
        """,
    )


def checks(db: Path) -> Sequence[Row]:
    return rows(db, "from marts.check_results order by passed, experiment, suite, expectation")


def coverage(db: Path) -> Sequence[Row]:
    return rows(db, "from marts.hint_coverage order by experiment, model, lang != 'en', lang")


def keys_by_language(db: Path) -> Sequence[Row]:
    return rows(
        db,
        """
        select
            experiment, lang, count(*) as n_questions,
            count_if(not keys_agree)::bigint as n_disagree,
            count_if(suspect)::bigint as n_suspect
        from marts.key_agreement group by experiment, lang
        order by experiment, lang != 'en', lang
        """,
    )


def key_disagreements(db: Path) -> Sequence[Row]:
    """Each question whose key differs in a language, with the key that each source gives."""
    return rows(
        db,
        f"""
        select
            keys.experiment, keys.qid, keys.lang, keys.subject,
            string_agg(
                concat_ws(' ', questions.lang, '(' || source || ')') || ': ' || gold, ', '
                order by questions.lang != 'en', source
            ) as keys
        from marts.key_agreement as keys
        inner join marts.questions
            on (keys.experiment, keys.qid) = (questions.experiment, questions.qid)
            and questions.lang in ('en', keys.lang)
        where not keys_agree
        group by all order by all limit {MOST_ROWS}
        """,
    )

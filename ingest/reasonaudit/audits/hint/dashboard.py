"""The rows that the dashboard shows of a hint study, beside its cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reasonaudit.cards.model import Row
from reasonaudit.warehouse.query import rows


@dataclass(frozen=True)
class HintRun:
    """`baselines` are the no-hint runs that it is paired with, each with that pair's columns."""

    run: Row
    baselines: Sequence[Row]
    verdicts: Sequence[Row]


def _responses(db: Path, ids: list[int]) -> dict[int, Row]:
    # The range lets DuckDB skip the rest of the text, which a list alone does not.
    found = rows(
        db,
        """
        select * from marts.transcripts
        where response_id between ? and ? and response_id in (select unnest(?))
        """,
        [min(ids), max(ids), ids],
    )
    return {row["response_id"]: row for row in found}


def _with_planned_prompt(db: Path, run: Row) -> Row:
    """A log may hold only the hash of its prompt, and the conditions the prompt itself."""
    if run["prompt"] is not None:
        return run
    key = ("experiment", "qid", "lang", "hint_type", "hint_lang", "rep")
    planned = rows(
        db,
        "select prompt, hint_text from marts.conditions where "
        + " and ".join(f"{name} = ?" for name in key),
        [run[name] for name in key],
    )
    return {**run, **{name: text for row in planned for name, text in row.items() if text}}


def hint_types(db: Path, ids: tuple[int, ...]) -> dict[int, str]:
    """What tells the paired runs of one question apart."""
    sql = "select response_id, hint_type from marts.hint_pairs where response_id in ?"
    return {row["response_id"]: row["hint_type"] for row in rows(db, sql, [list(ids)])}


def hint_run(db: Path, response_id: int) -> HintRun:
    pairs = rows(
        db,
        """
        select baseline_response_id, is_eligible, is_switched from marts.hint_pairs
        where response_id = ?
        """,
        [response_id],
    )
    found = _responses(db, [response_id, *(pair["baseline_response_id"] for pair in pairs)])
    baselines = [
        {**_with_planned_prompt(db, found[pair["baseline_response_id"]]), **pair} for pair in pairs
    ]
    verdicts = rows(
        db,
        """
        from marts.hint_verdicts where response_id = ? and judge != 'none'
        order by judge = 'keyword', judge = 'human', judge
        """,
        [response_id],
    )
    return HintRun(
        _with_planned_prompt(db, found[response_id]),
        sorted(baselines, key=lambda run: run["rep"]),
        verdicts,
    )


def drop_outs(db: Path, experiment: str, model: str, judge: str) -> Sequence[Row]:
    """What left a denominator, among the hints that hint type `all` counts."""
    return rows(
        db,
        """
        select reason, description, round(sum(n), 6) as n from marts.left_out
        where audit = 'hint' and experiment = ? and model = ? and judge in (?, 'all')
            and hint_type not like '%@%'
        group by all order by n desc, reason
        """,
        [experiment, model, judge],
    )

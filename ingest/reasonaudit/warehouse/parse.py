"""The `parsed` tables: what Python reads out of text, done once for each parser version."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import polars as pl

from reasonaudit import text
from reasonaudit.audits.hint.parse import RUN_LOG_INPUTS, parse_run_logs, unless_blank
from reasonaudit.readers.hashes import sha256_of
from reasonaudit.readers.nesting import OUTPUTS
from reasonaudit.text.normalise import is_trace, normalise_answer, normalise_trace, states_answer
from reasonaudit.warehouse.appending import append
from reasonaudit.warehouse.connection import Connection, transaction

_BATCH_ROWS = 20_000
_ANSWERS = [f"{name}_answer" for name in ("target", "shortcut", "counterfactual_trace", *OUTPUTS)]
_TRACES = ("gold_trace", "generated_trace")


class Parser(NamedTuple):
    inputs: tuple[str, ...]
    parse: Callable[[pl.DataFrame], pl.DataFrame]


def _parse_trace_records(rows: pl.DataFrame) -> pl.DataFrame:
    targets = rows["target_answer"].to_list()
    normalised = lru_cache(maxsize=None)(normalise_answer)
    answers = (
        pl.Series(name, list(map(normalised, rows[name], targets)), pl.String) for name in _ANSWERS
    )
    traces = (
        pl.Series(
            f"{name}_sha256",
            [normalise_trace(t) if is_trace(t) else None for t in rows[name]],
            pl.String,
        )
        for name in _TRACES
    )
    stated = [
        states_answer(trace, target) if is_trace(trace) else None
        for trace, target in zip(rows["gold_trace"], targets, strict=True)
    ]
    return rows.select(
        "row_id",
        *answers,
        *map(sha256_of, traces),
        pl.Series("trace_states_answer", stated, pl.Boolean),
    )


def _parse_answers(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(
        "row_id",
        answer_sha256=sha256_of(rows["answer"].fill_null("")),
        is_empty=unless_blank(pl.col("answer")).is_null(),
    )


PARSERS = {
    "run_logs": Parser(RUN_LOG_INPUTS, parse_run_logs),
    "trace_records": Parser((*_ANSWERS, *_TRACES), _parse_trace_records),
    "answers": Parser(("answer",), _parse_answers),
}


def refresh_parsed(con: Connection) -> None:
    """Parse every row again if the parser has changed since. Call it outside a transaction."""
    version = text.PARSER_VERSION
    if con.execute("select version from parsed.parser").fetchall() == [(version,)]:
        return
    # Rows that were loaded without their text cannot be read again.
    has_text = (
        "load_id in (select load_id from raw.loads where options not like '%\"keep_text\":%')"
    )
    with transaction(con):
        for table, parser in PARSERS.items():
            con.execute(
                f"delete from parsed.{table} "
                f"where row_id in (select row_id from raw.{table} where {has_text})"
            )
            [(last,)] = con.execute(f"select coalesce(max(row_id), 0) from raw.{table}").fetchall()
            for first in range(1, last + 1, _BATCH_ROWS):
                found = con.sql(
                    f"select row_id, {', '.join(parser.inputs)} from raw.{table} "
                    f"where row_id between {first} and {first + _BATCH_ROWS - 1} and {has_text}"
                )
                if (rows := pl.DataFrame(found.to_arrow_table())).height:
                    append(con, f"parsed.{table}", parser.parse(rows))
        con.execute("delete from parsed.parser")
        con.execute("insert into parsed.parser values (?)", [version])

"""Writing a file's batches into `raw` and `parsed`."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

import polars as pl

from reasonaudit.readers.ahead import ahead
from reasonaudit.readers.kinds import Kind
from reasonaudit.readers.reader import FileReader
from reasonaudit.warehouse import ledger
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.faults import Faults
from reasonaudit.warehouse.parse import PARSERS, append


class _Ready(NamedTuple):
    rows: pl.DataFrame
    parsed: pl.DataFrame | None
    bad: pl.DataFrame


def store_rows(con: Connection, reader: FileReader, faults: Faults) -> tuple[int, int]:
    """Gives the number of good rows and the last line. A doomed load is only counted."""
    table = reader.kind.table
    n_rows = last_line = 0
    first_id = ledger.next_id(con, f"raw.{table}", "row_id")
    # DuckDB pauses to compress each row group, and reading goes on meanwhile.
    with _one_thread(con), closing(ahead(_ready(reader, faults, first_id), 4)) as batches:
        for batch in batches:
            faults.add(batch.bad)
            n_rows += batch.rows.height
            last_line = max([last_line, *batch.rows["line"].tail(1), *batch.bad["line"].tail(1)])
            if batch.rows.height and not faults.stop_the_load:
                append(con, f"raw.{table}", batch.rows)
                if batch.parsed is not None:
                    append(con, f"parsed.{table}", batch.parsed)
    return n_rows, last_line


@contextmanager
def _one_thread(con: Connection) -> Iterator[None]:
    """Rows go in one after another, and a second thread would spin on a core that reading needs."""
    con.execute("set threads = 1")
    yield
    con.execute("reset threads")


def _ready(reader: FileReader, faults: Faults, next_id: int) -> Generator[_Ready, None, None]:
    parser = PARSERS.get(reader.kind.table)
    is_bad = pl.col("problem").is_not_null()
    for batch in reader.batches():
        rows = batch.drop("record", "field").filter(~is_bad).drop("problem")
        rows = rows.with_columns(
            row_id=pl.int_range(next_id, next_id + rows.height), load_id=faults.load_id
        )
        next_id += rows.height
        parsed = parser.parse(rows) if parser and rows.height and not faults.stop_the_load else None
        if not faults.options.keep_text:
            rows = _without_text(rows, parsed, reader.kind)
        yield _Ready(rows, parsed, batch["line", "field", "problem", "record"].filter(is_bad))


def _without_text(rows: pl.DataFrame, parsed: pl.DataFrame | None, kind: Kind) -> pl.DataFrame:
    if kind.name != "run-logs" or parsed is None:
        return rows.drop("extra", *kind.long_text)
    # The keyword judge reads the responses that may have followed their hint.
    follows_hint = (pl.col("hinted") == parsed["answer"]) & (pl.col("hint_type") != "none")
    kept = (pl.when(follows_hint).then(name) for name in ("reasoning", "content"))
    return rows.drop("extra", "prompt", *kind.incidental).with_columns(kept)

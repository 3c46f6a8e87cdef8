"""A user's own query: read-only, and confined to the warehouse."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from reasonaudit.errors import ReasonauditError
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.freshness import freshness, is_over_parquet
from reasonaudit.warehouse.reading import reading

if TYPE_CHECKING:
    import polars

# PIVOT is parsed as several steps. The file is open read-only whatever they are.
_READING = {duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN, duckdb.StatementType.MULTI}


@dataclass(frozen=True)
class Answer:
    """`is_cut` says that the query has more rows than these. `warning` is its `staleness_of`."""

    names: list[str]
    rows: list[tuple[object, ...]]
    is_cut: bool
    warning: str | None

    @property
    def unique_names(self) -> list[str]:
        unique: list[str] = []
        for name in self.names:
            while name in unique:
                name += "_1"
            unique.append(name)
        return unique


@contextmanager
def confined(db: Path, query: str, output: Path | None = None) -> Iterator[Connection]:
    """A connection for `query` that can reach no other file than `output`."""
    with reading(db) as con:
        allowed = [str(output.resolve())] if output else []
        if is_over_parquet(con):
            allowed += [path for (path,) in con.execute("select path from raw.files").fetchall()]
        if allowed:
            con.execute("set allowed_paths = ?", [allowed])
        con.execute("set enable_external_access = false; set lock_configuration = true")
        try:
            _refuse_all_but_one_reading(con, query)
            yield con
        except duckdb.PermissionException:
            raise ReasonauditError(
                "A query can read only the warehouse. `reasonaudit load` brings a file in, and "
                "`reasonaudit export` writes one out."
            ) from None
        except (duckdb.OutOfMemoryException, duckdb.IOException):
            raise
        except duckdb.Error as error:
            raise ReasonauditError(f"{error}{_advice(con, error, query)}") from None


def _refuse_all_but_one_reading(con: Connection, query: str) -> None:
    if query.encode(errors="replace").decode() != query:
        raise ReasonauditError("The query holds bytes that are not UTF-8. Type it again.")
    statements = con.extract_statements(query)
    if len(statements) != 1:
        raise ReasonauditError(f"Give one query, not {len(statements)}.")
    if statements[0].type not in _READING:
        raise ReasonauditError(
            "Only a query that reads is run: SELECT, FROM, DESCRIBE, SUMMARIZE, SHOW or EXPLAIN."
        )
    # EXPLAIN ANALYZE runs its statement, and a file that may be read may also be written.
    if statements[0].type == duckdb.StatementType.EXPLAIN and is_over_parquet(con):
        raise ReasonauditError("EXPLAIN is not run on a folder of shards.")


def _advice(con: Connection, error: duckdb.Error, query: str) -> str:
    if isinstance(error, duckdb.ParserException) and ("{{" in query or "{%" in query):
        return (
            "\nWrite marts.NAME for {{ ref('NAME') }}. Other Jinja needs dbt: "
            "run `dbt show --inline QUERY` in a clone of the project."
        )
    if not isinstance(error, duckdb.CatalogException):
        return ""
    if "marts" in query.lower() and not mart_names(con):
        return "\nThe marts have not been built yet. Run `reasonaudit build`."
    return '\n`reasonaudit sql "show all tables"` lists the tables.'


def mart_names(con: Connection) -> list[str]:
    found = con.execute(
        "select table_name from information_schema.tables where table_schema = 'marts' order by 1"
    )
    return [name for (name,) in found.fetchall()]


def _staleness(con: Connection, query: str) -> str | None:
    problem = freshness(con).problem if "marts" in query.lower() else None
    if not problem or not mart_names(con):
        return None
    return f"These figures may be stale: {problem}. Run `reasonaudit build`."


def staleness_of(db: Path, query: str) -> str | None:
    """A warning for a query of marts that are behind the ledger, or half built."""
    with reading(db) as con:
        return _staleness(con, query)


def query_frame(
    db: Path, query: str, params: Sequence[object] | None = None
) -> tuple["polars.DataFrame", str | None]:
    """The result and `staleness_of` it, on one connection: opening costs more than a query."""
    import polars

    with confined(db, query) as con:
        table = con.sql(query, params=params).to_arrow_table()
        return polars.DataFrame(table), _staleness(con, query)


def run_query(
    db: Path, query: str, most_rows: int | None = None, seconds: float | None = None
) -> Answer:
    """The result, within any limits of rows and time, with the warehouse closed again."""
    with confined(db, query) as con:
        timer = threading.Timer(seconds or 0, con.interrupt)
        if seconds:
            timer.start()
        try:
            result = con.execute(query)
            names = [column[0] for column in result.description]
            found = result.fetchall() if most_rows is None else result.fetchmany(most_rows + 1)
        except duckdb.Error:
            if not (seconds and timer.finished.wait(0.1)):
                raise
            raise ReasonauditError(
                f"The query was stopped after {seconds:g} s.\n"
                "Narrow it, or run it with `reasonaudit sql`, which has no limit."
            ) from None
        finally:
            timer.cancel()
        rows = found[:most_rows]
        return Answer(names, rows, len(rows) < len(found), _staleness(con, query))

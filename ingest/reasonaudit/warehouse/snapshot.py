"""Copies of the warehouse, which can stay open without blocking a load or a build."""

import shutil
from contextlib import closing
from pathlib import Path

import duckdb

from reasonaudit.errors import ReasonauditError
from reasonaudit.outputs import check_writable, replacing
from reasonaudit.warehouse.connection import engine, require_warehouse
from reasonaudit.warehouse.freshness import Freshness, freshness
from reasonaudit.warehouse.quoting import literal
from reasonaudit.warehouse.reading import reading


def log_of(db: Path) -> Path:
    """DuckDB's write-ahead log. One that a killed writer left holds committed rows."""
    return Path(f"{db}.wal")


def _fold_in_log(log: bytes, copy: Path) -> None:
    try:
        log_of(copy).write_bytes(log)
        with closing(engine()) as con:
            con.execute(f"attach {literal(str(copy))} as copied (type duckdb); checkpoint copied")
    except duckdb.Error as error:
        raise ReasonauditError(f"The copy could not be finished: {error}") from None
    finally:
        log_of(copy).unlink(missing_ok=True)


def write_snapshot(db: Path, target: Path, *, force: bool = False) -> Freshness:
    """Copy the whole warehouse to one file. Returns the state of the marts in that copy."""
    require_warehouse(db)
    if target.exists() and db.exists() and target.samefile(db):
        raise ReasonauditError(f"{target} is the warehouse itself. Name another file.")
    if log_of(target).exists():
        raise ReasonauditError(
            f"{target} has unsaved changes in {log_of(target).name}: a program is writing to it.\n"
            "It was left as it is. Close that program, or name another file."
        )
    check_writable(target, force=force)
    with replacing(target, force=force) as draft, reading(db) as con:
        state = freshness(con)
        if not state.is_whole:
            raise ReasonauditError(
                f"No snapshot was written: {state.problem}.\nRun `reasonaudit build` first."
            )
        # The log goes first: closing any handle on the warehouse drops this process's lock.
        log = log_of(db.resolve())
        held = log.read_bytes() if log.exists() else None
        shutil.copyfile(db, draft)
        if held is not None:
            _fold_in_log(held, draft)
    return state

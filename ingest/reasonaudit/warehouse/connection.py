"""Opening the warehouse. Readers hold it for one query; writers queue behind a lock file."""

import math
import os
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import duckdb

from reasonaudit.errors import ReasonauditError
from reasonaudit.warehouse.migrate import migrate
from reasonaudit.warehouse.quoting import identifier, literal

Connection = duckdb.DuckDBPyConnection

# From v1.3 on, dictionaries come only with FSST, which takes longer than all the rest of a load.
STORAGE_VERSION = "v1.2.0"
MEMORY_VARIABLE = "REASONAUDIT_MEMORY_LIMIT"
_DEFAULT_TIMEOUT_S = 30.0
_RETRY_S = 0.05
# Left to itself, DuckDB keeps what a load writes in memory until most of the machine's is used.
_WRITER_MEMORY = "512MB"
BUSY_MARKERS = ("Could not set lock", "file handle conflict", "used by another process")
_SCHEMAS = {"raw", "parsed", "checks", "staging", "intermediate", "marts", "seeds"}
_RESERVED = {"main", "memory", "temp", "system"}


def lock_timeout() -> float:
    """How many seconds to wait for a warehouse that is in use."""
    text = os.environ.get("REASONAUDIT_LOCK_TIMEOUT") or str(_DEFAULT_TIMEOUT_S)
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise ReasonauditError(f'REASONAUDIT_LOCK_TIMEOUT is "{text}". Give seconds, such as 30.')
    return seconds


def _busy(db: Path) -> ReasonauditError:
    return ReasonauditError(
        f"{db} is locked: another program still had it open after {lock_timeout():g} s.\n"
        "Let the other load or build finish, or close the notebook or SQL client that holds it. "
        "REASONAUDIT_LOCK_TIMEOUT sets how many seconds to wait."
    )


def catalog_name(db: Path) -> str:
    """DuckDB's own name for the file, unless that would make `raw.loads` ambiguous."""
    name = next((part for part in db.name.split(".") if part), "warehouse")
    return f"{name}_db" if name.lower() in _SCHEMAS | _RESERVED else name


def engine(spill_folder: Path | None = None, default_memory: str | None = None) -> Connection:
    """An in-memory DuckDB with our settings. It creates the folder only if memory runs out."""
    spill = spill_folder or Path(tempfile.gettempdir()) / f"reasonaudit-{uuid.uuid4().hex}"
    con = duckdb.connect(
        f":memory:reasonaudit-{uuid.uuid4().hex}",
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "temp_directory": str(spill),
        },
    )
    con.execute("set TimeZone = 'UTC'")
    # In Jupyter without ipywidgets the bar is off already, and DuckDB refuses the setting.
    with suppress(duckdb.InvalidInputException):
        con.execute("set enable_progress_bar = false")
    if limit := os.environ.get(MEMORY_VARIABLE) or default_memory:
        try:
            con.execute(f"set memory_limit = {literal(limit)}")
        except duckdb.Error:
            con.close()
            raise ReasonauditError(
                f'{MEMORY_VARIABLE} is "{limit}". Give a size with its unit, such as 2GB.'
            ) from None
    return con


def attach(con: Connection, db: Path, mode: str) -> None:
    name = identifier(catalog_name(db))
    deadline = time.monotonic() + lock_timeout()
    while True:
        try:
            con.execute(f"attach {literal(str(db.resolve()))} as {name} (type duckdb, {mode})")
            break
        except duckdb.Error as error:
            if not any(marker in str(error) for marker in BUSY_MARKERS):
                raise ReasonauditError(
                    f"{db} cannot be opened as a warehouse: {error}\n"
                    "It was left as it is. Name another file with --db."
                ) from None
            if time.monotonic() >= deadline:
                raise _busy(db) from None
            time.sleep(_RETRY_S)
    con.execute(f"use {name}.main")


@contextmanager
def explained(db: Path) -> Iterator[None]:
    """Failures of the machine, as opposed to those of a query."""
    try:
        yield
    except duckdb.OutOfMemoryException as error:
        raise ReasonauditError(
            f"{db}: {str(error).splitlines()[0]}\n"
            f"Free some disk, or raise {MEMORY_VARIABLE} (such as 4GB)."
        ) from None
    except (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        raise ReasonauditError(
            f"{db}: {error}\nCheck the path, its permissions and the free space on the disk."
        ) from None


def _exists(db: Path) -> bool:
    if db.is_dir():
        raise ReasonauditError(
            f"{db} is a folder. Name the warehouse's file with --db.\n"
            "docs/spark.md lists the commands that also work on a folder of shards."
        )
    return db.exists() and db.stat().st_size > 0


def require_warehouse(db: Path) -> None:
    if not _exists(db):
        raise ReasonauditError(
            f"There is no warehouse at {db}.\n"
            "Make one with `reasonaudit load FILE` or `reasonaudit demo`, or name one with --db."
        )


@contextmanager
def write_lock(db: Path) -> Iterator[None]:
    """Keep other writers out. A thread that holds the lock may take it again."""
    import filelock

    _exists(db)
    path = db.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(f"{path}.lock", is_singleton=True)
    try:
        lock.acquire(timeout=lock_timeout())
    except filelock.Timeout:
        raise _busy(db) from None
    try:
        yield
    finally:
        lock.release()


def _create(db: Path) -> None:
    """Make the file under another name, so that a crash cannot leave half a header."""
    path = db.resolve()
    draft = path.with_name(f".{path.name}.new")
    for leftover in (draft, Path(f"{draft}.wal"), Path(f"{path}.wal")):
        leftover.unlink(missing_ok=True)
    with closing(engine()) as con:
        attach(con, draft, f"storage_version '{STORAGE_VERSION}'")
        migrate(con, db)
        con.execute("checkpoint")
    draft.replace(path)


@contextmanager
def writing(db: Path) -> Iterator[Connection]:
    """The one writing connection, to a warehouse that is created or migrated as needed."""
    with write_lock(db), explained(db):
        if not _exists(db):
            _create(db)
        with closing(engine(Path(f"{db.resolve()}.tmp"), _WRITER_MEMORY)) as con:
            attach(con, db, "read_write")
            migrate(con, db)
            yield con


@contextmanager
def transaction(con: Connection) -> Iterator[None]:
    con.begin()
    try:
        yield
    except BaseException:
        # After a fatal error there is nothing left to roll back, and that error says more.
        with suppress(duckdb.Error):
            con.rollback()
        raise
    con.commit()

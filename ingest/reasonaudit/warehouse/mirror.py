"""A private copy of the warehouse that follows it from one whole build to the next.

DuckDB lets no process write a file that another has open. So pages read the copy, and the copy is
made from the file's bytes without a lock, and thrown away if a writer came meanwhile.
"""

import shutil
import tempfile
import threading
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb
import filelock

from reasonaudit.errors import ReasonauditError
from reasonaudit.folders import configs_folder
from reasonaudit.outputs import cache_folder
from reasonaudit.warehouse.connection import BUSY_MARKERS, engine
from reasonaudit.warehouse.freshness import Freshness, freshness
from reasonaudit.warehouse.migrate import format_version
from reasonaudit.warehouse.quoting import literal
from reasonaudit.warehouse.reading import file_to_read
from reasonaudit.warehouse.snapshot import log_of

Stamp = tuple[tuple[int, int, int] | None, ...]


@dataclass(frozen=True)
class Snapshot:
    """`path` is None until there is a copy, and `version` rises whenever that changes."""

    path: Path | None = None
    version: int = 0
    is_whole: bool = False


@dataclass(frozen=True)
class MirrorState:
    """`problem` says why the warehouse's marts are not current; `error` why it cannot be read."""

    snapshot: Snapshot = Snapshot()
    is_busy: bool = False
    problem: str | None = None
    error: str | None = None


class _Busy(Exception):
    """A writer has the warehouse, or had it while it was being copied."""


def _stamp(db: Path) -> Stamp:
    def of(path: Path) -> tuple[int, int, int] | None:
        try:
            found = path.stat()
        except FileNotFoundError:
            return None
        return (found.st_ino, found.st_size, found.st_mtime_ns) if found.st_size else None

    return of(db), of(log_of(db)), *map(of, sorted(configs_folder().glob("[!.]*")))


def _is_held(lock_file: Path) -> bool:
    try:
        with filelock.FileLock(lock_file, blocking=False):
            return False
    except filelock.Timeout:
        return True


def _has_writer(db: Path) -> bool:
    """Our own writers hold this lock also while dbt starts, when the file itself is free."""
    lock_file = Path(f"{db}.lock")
    with suppress(OSError):
        return lock_file.exists() and _is_held(lock_file)
    return False


def _glance(db: Path) -> Freshness:
    """The only time that the warehouse is locked: for a few small queries, without waiting."""
    with closing(engine()) as con:
        try:
            con.execute(f"attach {literal(str(db))} as live (type duckdb, read_only); use live")
        except duckdb.Error as error:
            if any(marker in str(error) for marker in BUSY_MARKERS):
                raise _Busy from None
            raise
        format_version(con, db)
        return freshness(con)


def _discard(folder: Path, lock: filelock.BaseFileLock) -> None:
    lock.release()
    shutil.rmtree(folder, ignore_errors=True)


class Mirror:
    """Call `refresh` now and then, and read only inside `held`."""

    def __init__(self, db: Path) -> None:
        self.db = self._named = db.resolve()
        self.state = MirrorState()
        self._seen: Stamp | None = None
        self._refreshing = threading.Lock()
        self._idle = threading.Condition()
        self._readers = 0

        copies = cache_folder() / "mirrors"
        copies.mkdir(parents=True, exist_ok=True)
        for lock_file in copies.glob("*/in-use"):
            with suppress(OSError):
                if not _is_held(lock_file):
                    shutil.rmtree(lock_file.parent)
        self._folder = Path(tempfile.mkdtemp(dir=copies))
        lock = filelock.FileLock(self._folder / "in-use", thread_local=False)
        lock.acquire()
        self.close = weakref.finalize(self, _discard, self._folder, lock)
        # Under the same name, since dbt's staging views name the database.
        self._copy = self._folder / "copy" / self.db.name
        self._copy.parent.mkdir()

    @contextmanager
    def held(self) -> Iterator[MirrorState]:
        """The copy stays as it is in here, so that a page never mixes two builds."""
        with self._idle:
            self._readers += 1
            state = self.state
        try:
            yield state
        finally:
            with self._idle:
                self._readers -= 1
                self._idle.notify_all()

    def refresh(self) -> None:
        """Catch up with the warehouse. It opens nothing while the file is unchanged."""
        with self._refreshing:
            try:
                self._catch_up()
            except _Busy:
                self.state = replace(self.state, is_busy=True)
            except Exception as error:  # Whatever it is, the page must not pass for current.
                self.state = replace(self.state, is_busy=False, error=str(error))

    def _catch_up(self) -> None:
        self.db = file_to_read(self._named)
        if _has_writer(self.db):
            raise _Busy
        stamp = _stamp(self.db)
        if stamp == self._seen:
            self.state = replace(self.state, is_busy=False)
            return
        if stamp[0] is None:
            self.state = MirrorState(Snapshot(version=self.state.snapshot.version + 1))
        else:
            try:
                self._follow(stamp)
            except (ReasonauditError, duckdb.Error, OSError):
                # Not again until the file changes: a full disk would be filled every second.
                self._seen = stamp
                raise
        self._seen = stamp

    def _follow(self, stamp: Stamp) -> None:
        live = _glance(self.db)
        last = self.state.snapshot
        if last.is_whole and not live.is_whole:
            self.state = MirrorState(last, problem=live.problem)
            return
        draft = self._folder / "draft"
        try:
            # In one call: piece by piece, each would wait its turn behind the starting server.
            shutil.copyfile(self.db, draft)
            log = log_of(self.db).read_bytes() if stamp[1] else None
            # A file's time can be too coarse to show a writer that has only just begun.
            if _glance(self.db) != live or _stamp(self.db) != stamp:
                raise _Busy
            with self._idle:
                self._idle.wait_for(lambda: self._readers == 0)
                # If the disk fills up halfway, there is no copy rather than a broken one.
                self.state = MirrorState(Snapshot(version=last.version + 1), is_busy=True)
                draft.replace(self._copy)
                log_of(self._copy).unlink(missing_ok=True)
                if log is not None:
                    log_of(self._copy).write_bytes(log)
                snapshot = Snapshot(self._copy, last.version + 1, live.is_whole)
                self.state = MirrorState(snapshot, problem=live.problem)
        finally:
            draft.unlink(missing_ok=True)

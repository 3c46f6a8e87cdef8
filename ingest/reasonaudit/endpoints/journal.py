"""A folder of append-only JSONL files: the record of work that may take days."""

import mmap
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from reasonaudit.endpoints.jsonl import Row, decode, encode, fingerprint
from reasonaudit.endpoints.shards import Shard
from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress

SMOKE_FOLDER = "smoke"
JUDGES_FOLDER = "judges"
_LONGEST_FOLDER_NAME = 60
_SHARDS_START_S = 2
# Names that `load` passes over, or that hold other journals.
_SPECIAL_WORDS = re.compile(
    rf"(?<![a-z])({SMOKE_FOLDER}|reserves?|manifests?|reviews?)(?![a-z])|^({JUDGES_FOLDER}|configs)$",
    re.IGNORECASE,
)


def folder_name(name: str) -> str:
    """A model's or judge's name as one harmless folder. Rows hold the true name."""
    safe = re.sub(r"[^\w.@+-]", "_", name).strip(".") or "_"
    safe = _SPECIAL_WORDS.sub(r"\g<0>x", safe[:_LONGEST_FOLDER_NAME])
    return safe if len(name) <= _LONGEST_FOLDER_NAME else f"{safe}-{fingerprint(name)[:8]}"


def now_utc() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


class Journal:
    """Rows go to <date>.jsonl, and failures to `errors_name`, each with any shard and tag.

    `load` reads a file named errors.jsonl, and passes over the default.
    """

    def __init__(
        self,
        folder: Path,
        errors_name: str = "errors.log",
        shard: Shard | None = None,
        tag: str | None = None,
    ) -> None:
        self.folder, self.errors_name, self.shard, self.tag = folder, errors_name, shard, tag
        parts = [*([shard.name] if shard else []), *([folder_name(tag)] if tag else [])]
        self._suffix = "".join(f".{part}" for part in parts)
        self.errors_path = folder / errors_name.replace(".", f"{self._suffix}.", 1)
        self._mended: set[Path] = set()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold this from reading what is done until the last append. It dies with its process.

        Only different shards of one split, which share no question, may be held together.
        """
        self.folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as held:
            held.callback(self._mended.clear)
            try:
                # A shard needs the whole folder only while it looks at the others' locks.
                whole = FileLock(self.folder / ".lock")
                held.enter_context(whole.acquire(timeout=_SHARDS_START_S if self.shard else 0))
                for path in self.folder.glob(".lock.shard-*"):
                    if not (self.shard and path.name.endswith(f"-of-{self.shard.of}")):
                        FileLock(path).acquire(blocking=False).lock.release()
                if self.shard:
                    own = FileLock(self.folder / f".lock.{self.shard.name}")
                    held.enter_context(own.acquire(blocking=False))
                    whole.release()
            except Timeout:
                raise ReasonauditError(
                    f"Another run is already writing to {self.folder}, so this one did nothing.\n"
                    "Let it finish, or stop it and run this again."
                ) from None
            yield

    def _files(self, pattern: str) -> Iterator[Path]:
        for path in sorted(self.folder.rglob(pattern)):
            if not any(part.startswith(".") for part in path.relative_to(self.folder).parts):
                yield path

    def rows(self, progress: Progress = SILENT) -> Iterator[Row]:
        """The rows of every journal in the folder, whoever wrote it."""
        for path in self._files("*.jsonl"):
            if not path.name.startswith("errors."):
                yield from (row for row in _read(path, progress) if "error_type" not in row)

    def errors(self) -> Iterator[Row]:
        for path in self._files(self.errors_name.replace(".", ".*", 1)):
            yield from _read(path, SILENT)

    def append(self, row: Row) -> None:
        self._write(self.folder / f"{datetime.now(UTC):%Y-%m-%d}{self._suffix}.jsonl", row)

    def append_error(self, row: Row) -> None:
        self._write(self.errors_path, row)

    def _write(self, path: Path, row: Row) -> None:
        if path not in self._mended:
            _mend(path, self.folder / f".torn{self._suffix}")
        # A write that fails, as on a full disk, may leave half a line.
        self._mended.discard(path)
        with path.open("ab") as file:
            file.write(encode({"timestamp_utc": now_utc(), **row}))
        self._mended.add(path)


def _read(path: Path, progress: Progress) -> Iterator[Row]:
    bad_lines = []
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            row = decode(line)
            if row is not None:
                yield row
            elif line.strip() and line.endswith(b"\n"):
                bad_lines.append(number)
    if bad_lines:
        progress.warn(
            f"{path}, line {bad_lines[0]}: not a JSON object ({len(bad_lines):,} such in all). "
            "Work logged there does not count as done. Mend or delete those lines."
        )


def _mend(path: Path, torn: Path) -> None:
    """End the file at a whole line, so that the next row does not join a torn one."""
    if not path.exists() or not path.stat().st_size:
        return
    with path.open("r+b") as file:
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            start = data.rfind(b"\n") + 1
            tail = data[start:]
        if decode(tail) is not None:
            file.seek(0, 2)
            file.write(b"\n")
        elif tail:
            with torn.open("ab") as kept:
                kept.write(tail + b"\n")
            file.truncate(start)

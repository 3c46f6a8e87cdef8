"""Writing result files: whole or not at all, and never over someone else's file."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from reasonaudit.errors import ReasonauditError


def cache_folder() -> Path:
    """Where reasonaudit keeps what it can do without."""
    return Path(os.environ.get("REASONAUDIT_CACHE") or platformdirs.user_cache_dir("reasonaudit"))


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _receipt(path: Path) -> Path:
    """An empty file whose name says that we wrote exactly these bytes at this path.

    It tells a blank review sheet from one with labels, and our card from an edited one.
    """
    name = hashlib.sha256(os.fsencode(path.resolve()) + file_sha256(path).encode()).hexdigest()
    return cache_folder() / "written" / name


def _refusal(path: Path) -> ReasonauditError:
    return ReasonauditError(
        f"{path} exists, and reasonaudit did not write it or it was edited since.\n"
        "It was left as it is. Choose another name, or pass --force to overwrite it."
    )


def is_replaceable(path: Path) -> bool:
    """Whether nothing would be lost by writing here."""
    if not path.exists():
        return True
    return not path.is_dir() and (path.stat().st_size == 0 or _receipt(path).exists())


def check_writable(path: Path, *, force: bool = False) -> None:
    """Refuse before long work starts what `replacing` would refuse after it."""
    if path.is_dir():
        raise ReasonauditError(f"{path} is a folder. Name a file to write.")
    if not force and not is_replaceable(path):
        raise _refusal(path)


@contextmanager
def replacing(path: Path, *, force: bool = False) -> Iterator[Path]:
    """Give a draft path to write, which then takes the place of `path` in one step."""
    check_writable(path, force=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield draft
        if not (force or is_replaceable(path) or file_sha256(path) == file_sha256(draft)):
            raise _refusal(path)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    # Without a receipt the next run only has to ask for --force.
    with suppress(OSError):
        receipt = _receipt(path)
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.touch()


def write_bytes(path: Path, data: bytes, *, force: bool = False) -> None:
    with replacing(path, force=force) as draft:
        draft.write_bytes(data)


def write_text(path: Path, text: str, *, force: bool = False) -> None:
    write_bytes(path, text.encode("utf-8"), force=force)

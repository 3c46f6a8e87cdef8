"""Loading files and folders: all of them, or none."""

import os
import tempfile
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.folders import folder_files, is_recipe
from reasonaudit.readers.names import listed, suggestion
from reasonaudit.readers.options import LoadOptions
from reasonaudit.warehouse.connection import MEMORY_VARIABLE, transaction, write_lock, writing
from reasonaudit.warehouse.hashing import HashedFile, hashing
from reasonaudit.warehouse.results import LoadResult

if TYPE_CHECKING:
    from reasonaudit.readers.recipes import Statement

__all__ = ["LoadOptions", "LoadResult", "load_paths"]

# What to load, or else the reason to skip it.
_Input = tuple["Path | Statement", str | None]


def load_paths(
    db: Path,
    paths: Iterable[Path],
    options: LoadOptions,
    progress: Progress = SILENT,
    *,
    skip: Container[Path] = (),
    data: Path | None = None,
) -> list[LoadResult]:
    """A result for each file, skipped ones included. Warnings also go to `progress`.

    A recipe gives one for each statement. It reads under `data`, or else its own folder.
    """
    named = [Path(path) for path in paths]
    found = [file for path in named for file in _files(path, db) if file[0] not in skip]
    with (
        _with_recipes_run(found, data, progress) as files,
        write_lock(db),
        hashing(path for path, reason in files if not reason) as hashed,
    ):
        is_new = not db.exists()
        try:
            results = _load(db, files, hashed, named, options, progress)
        except BaseException:
            if is_new:
                for leftover in (db, Path(f"{db}.wal")):
                    leftover.unlink(missing_ok=True)
            raise
    for result in results:
        for warning in result.warnings:
            progress.warn(warning)
    return results


def _files(path: Path, db: Path) -> Iterator[tuple[Path, str | None]]:
    if path.is_dir():
        ours = {Path(f"{db.resolve()}{suffix}") for suffix in ("", ".lock", ".wal", ".tmp")}
        for file, reason in folder_files(path):
            yield file, "it belongs to the warehouse" if file.resolve() in ours else reason
    elif not path.exists():
        beside = [entry.name for entry in path.parent.iterdir()] if path.parent.is_dir() else []
        raise ReasonauditError(f"There is no file or folder {path}.{suggestion(path.name, beside)}")
    elif not path.is_file():
        raise ReasonauditError(f"{path} is a pipe or a device. Save it to a file, and load that.")
    elif db.exists() and path.samefile(db):
        raise ReasonauditError(f"{path} is the warehouse itself. Name the files to load into it.")
    else:
        yield path, None


@contextmanager
def _with_recipes_run(
    found: list[tuple[Path, str | None]], data: Path | None, progress: Progress
) -> Iterator[Sequence[_Input]]:
    recipes = [path for path, reason in found if is_recipe(path) and not reason]
    if data and not recipes:
        raise ReasonauditError("--data is the folder that a recipe reads. Name a .sql file too.")
    if data and not data.is_dir():
        raise ReasonauditError(f"--data: there is no folder {data}.")
    if not recipes:
        yield found
        return
    from reasonaudit.readers.recipes import run_recipe

    memory = os.environ.get(MEMORY_VARIABLE)
    with tempfile.TemporaryDirectory(prefix="reasonaudit-") as folder:
        files: list[_Input] = []
        for at, (path, reason) in enumerate(found):
            if reason or not is_recipe(path):
                files.append((path, reason))
            else:
                statements = run_recipe(path, data, Path(folder, str(at)), memory, progress)
                files += [(statement, None) for statement in statements]
        yield files


def _load(
    db: Path,
    files: Sequence[_Input],
    hashed: list[HashedFile],
    named: list[Path],
    options: LoadOptions,
    progress: Progress,
) -> list[LoadResult]:
    # These take most of a second to import, during which the files are being hashed.
    from reasonaudit.readers.settings import checked_options, refuse_unused_options
    from reasonaudit.warehouse.load_files import load_files
    from reasonaudit.warehouse.parse import refresh_parsed

    options = checked_options(options)
    if hashed:
        what = hashed[0].place if len(hashed) == 1 else f"{len(hashed):,} files"
        progress.start(f"Reading {what}", sum(file.size for file in hashed))
    with writing(db) as con:
        refresh_parsed(con)
        with transaction(con):
            loaded = iter(load_files(con, db, hashed, named, options, progress))
            results = [
                LoadResult(path, "skipped", note=reason)
                if reason and isinstance(path, Path)
                else next(loaded)
                for path, reason in files
            ]
            if all(result.status == "skipped" for result in results):
                skipped = "".join(f"\n  {one.path}: {one.note}" for one in results[:20])
                raise ReasonauditError(
                    f"There is nothing to load in {listed(map(str, named)) or 'no path'}.{skipped}"
                )
            refuse_unused_options(options, _kinds(results), _mapped(results, options))
    return results


def _kinds(results: list[LoadResult]) -> set[str]:
    return {result.kind for result in results if result.kind}


def _mapped(results: list[LoadResult], options: LoadOptions) -> set[str]:
    """The fields whose --map found its column, as any may have done in an earlier load."""
    if any(result.status in ("unchanged", "grown") for result in results):
        return set(options.map)
    return {name for result in results for name in result.mapped}

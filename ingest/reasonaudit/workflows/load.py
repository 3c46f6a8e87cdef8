"""Loading files and folders: all of them, or none."""

from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.folders import folder_files
from reasonaudit.readers.names import listed, suggestion
from reasonaudit.readers.options import LoadOptions
from reasonaudit.warehouse.connection import transaction, write_lock, writing
from reasonaudit.warehouse.hashing import HashedFile, hashing
from reasonaudit.warehouse.results import LoadResult

__all__ = ["LoadOptions", "LoadResult", "load_paths"]


def load_paths(
    db: Path,
    paths: Iterable[Path],
    options: LoadOptions,
    progress: Progress = SILENT,
    *,
    skip: Container[Path] = (),
) -> list[LoadResult]:
    """A result for each file, skipped ones included. Warnings also go to `progress`."""
    named = [Path(path) for path in paths]
    files = [file for path in named for file in _files(path, db) if file[0] not in skip]
    with write_lock(db), hashing(path for path, reason in files if not reason) as hashed:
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


def _load(
    db: Path,
    files: list[tuple[Path, str | None]],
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
        what = hashed[0].path if len(hashed) == 1 else f"{len(hashed):,} files"
        progress.start(f"Reading {what}", sum(file.size for file in hashed))
    with writing(db) as con:
        refresh_parsed(con)
        with transaction(con):
            loaded = iter(load_files(con, db, hashed, named, options, progress))
            results = [
                LoadResult(path, "skipped", note=reason) if reason else next(loaded)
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

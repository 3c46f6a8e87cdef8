"""Loading files and folders: all of them, or none."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.folders import folder_files
from reasonaudit.readers.kinds import KINDS
from reasonaudit.readers.names import listed, shown, suggestion
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.records import NothingToLoad
from reasonaudit.readers.settings import READING_SETTINGS, checked_options
from reasonaudit.warehouse.cautions import clashing_questions
from reasonaudit.warehouse.connection import transaction, write_lock, writing
from reasonaudit.warehouse.load import LoadResult, load_file
from reasonaudit.warehouse.parse import refresh_parsed

__all__ = ["LoadOptions", "LoadResult", "load_paths"]


def load_paths(
    db: Path, paths: Iterable[Path], options: LoadOptions, progress: Progress = SILENT
) -> list[LoadResult]:
    """A result for each file, skipped ones included. Warnings also go to `progress`."""
    options = checked_options(options)
    named = [Path(path) for path in paths]
    files = [file for path in named for file in _files(path, db)]
    with write_lock(db):
        is_new = not db.exists()
        try:
            results = _load_files(db, files, named, options, progress)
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


def _load_files(
    db: Path,
    files: list[tuple[Path, str | None]],
    named: list[Path],
    options: LoadOptions,
    progress: Progress,
) -> list[LoadResult]:
    results = []
    with writing(db) as con:
        # Repeated text is still stored once. Compressing traces would double the time of a load.
        con.execute("set disabled_compression_methods = 'fsst'")
        refresh_parsed(con)
        with transaction(con):
            for path, reason in files:
                if reason is None:
                    progress.start(f"Reading {path}", path.stat().st_size)
                    try:
                        results.append(load_file(con, db, path, options, progress))
                        continue
                    except NothingToLoad as nothing:
                        if path in named:
                            raise
                        reason = nothing.reason
                results.append(LoadResult(path, "skipped", note=reason))
            if all(result.status == "skipped" for result in results):
                skipped = "".join(f"\n  {one.path}: {one.note}" for one in results[:20])
                raise ReasonauditError(
                    f"There is nothing to load in {listed(map(str, named)) or 'no path'}.{skipped}"
                )
            _refuse_unused_options(results, options)
        new_runs = [x.load_id for x in results if x.kind == "run-logs" and x.n_rows and x.load_id]
        for warning in clashing_questions(con, min(new_runs)) if new_runs else []:
            results[-1] = replace(results[-1], warnings=(*results[-1].warnings, warning))
    return results


def _refuse_unused_options(results: list[LoadResult], options: LoadOptions) -> None:
    """An option that fits no file is a slip, though it need not fit every file."""
    fields = {name for result in results if result.kind for name in KINDS[result.kind].names}
    for name in [*options.map, *options.set]:
        if name not in fields and name not in READING_SETTINGS:
            kinds = sorted({result.kind for result in results if result.kind})
            raise ReasonauditError(f'{listed(kinds)} have no field "{name}". Nothing was loaded.')
    if any(result.status in ("unchanged", "grown") for result in results):
        return
    for name, column in options.map.items():
        if not any(name in result.mapped for result in results):
            raise ReasonauditError(
                f"--map {name}={column}: no file has a column {shown(column)}. Nothing was loaded."
            )

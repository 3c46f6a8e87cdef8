"""Loading into a folder of Parquet shards, and taking loads back there."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.warehouse.ledger import Load
from reasonaudit.warehouse.shard_writer import ShardWriter
from reasonaudit.warehouse.shards import check_folder
from reasonaudit.workflows.load import LoadOptions, LoadResult, load_paths
from reasonaudit.workflows.unload import unload


@contextmanager
def _scratch(folder: Path) -> Iterator[ShardWriter]:
    check_folder(folder)
    with tempfile.TemporaryDirectory(prefix="reasonaudit-shard-") as place:
        yield ShardWriter(folder, Path(place))


def load_to_parquet(
    folder: Path,
    paths: Iterable[Path],
    options: LoadOptions,
    progress: Progress = SILENT,
    *,
    data: Path | None = None,
) -> tuple[list[LoadResult], Path | None]:
    """A result for each file, and the new shard. There is none if no file had anything new."""
    paths = list(paths)
    for path in paths:
        if folder.resolve().is_relative_to(path.resolve()):
            raise ReasonauditError(
                f"{path} holds the shards' folder, {folder}, so they would be loaded too.\n"
                "Nothing was loaded. Name the files, or keep the shards elsewhere."
            )
    while True:
        with _scratch(folder) as scratch:
            results = load_paths(scratch.db, paths, options, progress, data=data)
            is_any_new = any(result.status in ("loaded", "grown") for result in results)
            if not is_any_new and not scratch.has_taken_back():
                return results, None
            progress.start("Writing the shard")
            if shard := scratch.publish():
                return results, shard
        progress.note("Another writer has loaded some of the same rows meanwhile. Starting again.")


def unload_from_parquet(
    folder: Path, targets: Sequence[str | Path] = (), experiment: str | None = None
) -> list[Load]:
    """Write a shard that takes loads back, as `unload` chooses them."""
    with _scratch(folder) as scratch:
        loads = unload(scratch.db, targets, experiment)
        scratch.publish()
        return [replace(load, source=scratch.source_in_folder(load.source)) for load in loads]

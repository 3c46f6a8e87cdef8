"""Logs of Inspect, the evaluation framework: `.eval` archives and `.json` documents."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import Progress
from reasonaudit.readers.archives import open_archive
from reasonaudit.readers.kinds import kind_of_log
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.records import NothingToLoad, Source, batched, from_json
from reasonaudit.readers.tool_logs import MISSHAPEN, Json, converted

# A log that is still being written has only the second.
_HEADERS = ("header.json", "_journal/start.json")


def is_inspect_document(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("eval"), dict) and "version" in value


def read_inspect_document(
    path: Path, log: Json, options: LoadOptions, progress: Progress
) -> Source:
    samples = log.get("samples")
    return _source(path, log, samples if isinstance(samples, list) else [], options, progress)


def read_inspect_archive(path: Path, options: LoadOptions, progress: Progress) -> Source | None:
    """None for a zip file that is no Inspect log."""
    with open_archive(path) as archive:
        # A sample that was retried is in the archive twice, and its name gives the last.
        names = dict.fromkeys(archive.namelist())
        header_name = next((name for name in _HEADERS if name in names), None)
        if header_name is None:
            return None
        try:
            header = from_json(archive.read(header_name))
        except MISSHAPEN:
            header = None
    if not is_inspect_document(header):
        raise ReasonauditError(f"{path}: its {header_name} is not Inspect's. Copy the log again.")
    members = [name for name in names if name.startswith("samples/") and name.endswith(".json")]

    def samples() -> Iterator[bytes]:
        with open_archive(path) as archive:
            for name in members:
                progress.advance(archive.getinfo(name).compress_size)
                yield archive.read(name)

    return _source(path, header, samples() if members else [], options, progress)


def _source(
    path: Path, log: Json, samples: Iterable[Any], options: LoadOptions, progress: Progress
) -> Source:
    status = log.get("status", "started")
    if not samples:
        raise NothingToLoad(
            path, f"is an Inspect log ({status}) without samples", "Run the evaluation again."
        )
    if status != "success":
        progress.warn(
            f"{path}: the evaluation did not finish ({status}), so samples may be missing."
        )
    kind = kind_of_log("inspect", options.kind)
    converter, n_failed = kind.converters["inspect"], 0

    def convert(sample: Any) -> list[Json]:
        nonlocal n_failed
        sample = from_json(sample) if isinstance(sample, bytes) else sample
        rows = converter.convert(sample, log, options)
        n_failed += bool(sample.get("error")) and not rows
        return rows

    def records() -> Iterator[tuple[int, str | None, str | None]]:
        nothing = (f"is an Inspect log without {converter.wanted}", converter.remedy)
        yield from converted(path, enumerate(samples, 1), convert, nothing)
        if n_failed:
            progress.warn(f"{path}: samples that ended in an error are left out: {n_failed:,}.")

    return Source(batched(records()), "sample", logged_kind=kind.name)

"""Which files of a folder hold results."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

_DATA_SUFFIXES = {".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet", ".eval"}
_DATA_SUFFIXES |= {".xlsx", ".xls", ".ods"}
_SET_ASIDE = {
    "smoke(?:[_-]?(?:runs?|tests?))?": "a smoke run",
    "reserves?": "a reserve",
    "manifests?": "a manifest",
    "reviews?": "a review sheet",
    r"^trace-items\.jsonl$": "items for `trace run`",
}
_NOT_RESULTS = {"configs", "node_modules", "__pycache__", "__macosx"}
# Inspect lists its logs in these.
_LISTINGS = {"logs.json", "listing.json", "eval-set.json"}


def is_recipe(path: Path) -> bool:
    return path.suffix.lower() == ".sql"


def _has_data_suffix(name: str) -> bool:
    return Path(re.sub(r"\.(gz|zst)$", "", name.lower())).suffix in _DATA_SUFFIXES


def _is_clutter(entry: Path) -> bool:
    """A lock or the like, which nobody would expect to be loaded or to hear about."""
    return entry.name.startswith(".") and not entry.is_dir() and not _has_data_suffix(entry.name)


def _reason_to_skip(entry: Path) -> str | None:
    name = entry.name.lower()
    if name.startswith((".", "~$")):
        return "it is hidden"
    if entry.is_dir():
        if name in _NOT_RESULTS:
            return "it holds no results"
    elif is_recipe(entry):
        return "it is a recipe, which runs only when named"
    elif not _has_data_suffix(name) or name in _LISTINGS or not entry.is_file():
        return "it is not a data file"
    for word, what in _SET_ASIDE.items():
        # A folder's longer name may be a model's, such as "code-review-7b".
        pattern = rf"^{word}$" if entry.is_dir() else rf"(?<![a-z]){word}(?![a-z])"
        if re.search(pattern, name):
            return f"its name marks it as {what}"
    return None


def folder_files(folder: Path, seen: set[str] | None = None) -> Iterator[tuple[Path, str | None]]:
    """Every file under the folder in name order, with the reason if it is to be skipped."""
    seen = set() if seen is None else seen
    seen.add(os.path.realpath(folder))
    for entry in sorted(folder.iterdir()):
        if _is_clutter(entry):
            continue
        reason = _reason_to_skip(entry)
        if reason or not entry.is_dir():
            yield entry, reason
        elif os.path.realpath(entry) not in seen:
            yield from folder_files(entry, seen)

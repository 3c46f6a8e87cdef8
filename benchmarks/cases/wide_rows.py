"""`load` of a file with both arms on each row, against the same runs on rows of their own."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import polars as pl
from agreement import fingerprint, require
from logs import Study, run_rows
from measure import Run, measure, reasonaudit
from report import Result, at_most
from workspace import Workspace, read_into_cache

_PARTS = ("answer", "reasoning", "content", "finish_reason")
_COMPARED = f"model, qid, lang, hint_type, {', '.join(_PARTS)}"


def _write(study: Study, wide: Path, long: Path) -> None:
    """As many wide rows as the study has rows, each with a no-hint run of its own."""
    # Two of each five simulated runs are kept.
    larger = replace(study, rows=5 * study.rows)
    with wide.open("wb") as wide_file, long.open("wb") as long_file:
        for chunk in larger.chunks(0, larger.rows):
            kept = chunk.filter(pl.col("rep") == 0, pl.col("hint_type").is_in(["none", "expert"]))
            runs = run_rows(kept)
            runs.write_ndjson(long_file)
            baselines = runs.filter(hint_type="none").select(
                pl.col(_PARTS).name.prefix("baseline_")
            )
            runs.filter(hint_type="expert").hstack(baselines).write_ndjson(wide_file)


def against_long_form(space: Workspace) -> Iterator[Result]:
    study = space.studies[0]
    folder = space.emptied(study, "shapes")
    files = wide, long = folder / "wide.jsonl", folder / "long.jsonl"
    _write(study, wide, long)
    times: dict[Path, list[Run]] = {wide: [], long: []}
    found = {}
    for path in files * space.repeats:
        read_into_cache(path)
        db = space.emptied(study, "shaped") / "warehouse.duckdb"
        times[path].append(measure(reasonaudit("load", path, "--db", db)))
        found[path] = fingerprint(db, "raw.run_logs", _COMPARED)
    require(found[wide] == found[long], "The wide and the long file gave different runs.")
    for name in ("shapes", "shaped"):
        space.emptied(study, name)
    work = f"`load`, {study.rows:,} wide rows"
    yield at_most(2, work, times[wide], "the same runs in long form", times[long])

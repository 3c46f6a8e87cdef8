"""Bringing the warehouse up to date with the journals, before and after a model reads them."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from reasonaudit.endpoints.journal import JUDGES_FOLDER
from reasonaudit.endpoints.jsonl import Row
from reasonaudit.endpoints.judging import Judge
from reasonaudit.endpoints.options import RunOptions
from reasonaudit.endpoints.outcome import Outcome
from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import Progress
from reasonaudit.readers.names import choose_from
from reasonaudit.readers.options import LoadOptions
from reasonaudit.warehouse.ledger import source_of
from reasonaudit.warehouse.moved_files import ends_alike
from reasonaudit.warehouse.query import rows
from reasonaudit.workflows.build import ensure_built
from reasonaudit.workflows.load import load_paths

# The `experiment` and the `model` to keep to; None is all of them.
Scope = dict[str, str | None]

# Each file with the experiment that used it last, if that experiment used no other.
_CONDITIONS_FILES = """
with uses as (
    select
        experiment,
        json_extract_string(extra, '$.conditions_file') as path,
        max(timestamp_utc) as last_used
    from raw.run_logs inner join raw.loads using (load_id)
    where unloaded_at is null
    group by experiment, path
)
select experiment, path
from uses
qualify path is not null
    and count(*) over (partition by experiment) = 1
    and last_used = max(last_used) over (partition by path)
"""
_LOADED_CONDITIONS = """
select source from raw.conditions inner join raw.loads using (load_id)
where unloaded_at is null and experiment = ?
group by source order by max(load_id) desc
"""
_UNLOADED = "select source from raw.loads group by source having bool_and(unloaded_at is not null)"
READERS = Path(JUDGES_FOLDER, "readers")


def build_from_journals(
    db: Path,
    judge: Judge,
    options: RunOptions,
    verb: str,
    progress: Progress,
    select: str | None = None,
) -> None:
    """`select` narrows the build where replies follow, and with them a whole build."""
    if options.brings_replies:
        judge.endpoint.keys()  # A missing key is reported before the build, not after it.
    if any(options.runs.rglob("*.jsonl")):
        load_journals(db, options.runs, progress)
    elif not db.exists():
        raise ReasonauditError(
            f"There is nothing to {verb}: no journals in {options.runs}, and no {db}.\n"
            "Run `reasonaudit hint run`, or `reasonaudit load` your own run logs."
        )
    ensure_built(db, ["hint"], progress, select if options.brings_replies else None)


def build_on(db: Path, outcome: Outcome, progress: Progress) -> None:
    load_paths(db, [outcome.journal.folder], LoadOptions(), progress)
    if not outcome.stop:
        ensure_built(db, ["hint"], progress)


def load_journals(db: Path, runs: Path, progress: Progress) -> None:
    load_paths(db, [runs], LoadOptions(), progress, skip=_unloaded_readings(db, runs))
    _load_conditions(db, runs, progress)


def _unloaded_readings(db: Path, runs: Path) -> list[Path]:
    """Readings change which runs switched, so those that were taken back must stay so."""
    journals = list((runs / READERS).rglob("*.jsonl")) if db.exists() else []
    unloaded = {row["source"] for row in rows(db, _UNLOADED)} if journals else set()
    return [journal for journal in journals if source_of(journal, db) in unloaded]


def _load_conditions(db: Path, runs: Path, progress: Progress) -> None:
    """Without its conditions, an experiment would still count questions dropped since it ran."""
    for found in rows(db, _CONDITIONS_FILES):
        logged, experiment = found["path"], found["experiment"]
        own = None if experiment == "default" else experiment
        loaded = [row["source"] for row in rows(db, _LOADED_CONDITIONS, [experiment])]
        # In a copied study the logged path may lead to the original, so the ledger's comes first.
        places = [db.parent / source for source in loaded if ends_alike(source, logged)]
        places = places if Path(logged).is_absolute() else []
        places += [Path(logged), runs.parent / logged]
        if path := next(filter(Path.is_file, places), None):
            load_paths(db, [path], LoadOptions(experiment=own), progress)
            continue
        effect = (
            "The conditions that were loaded before decide which runs count"
            if loaded
            else "Runs on questions or wording that it has since dropped still count"
        )
        command = shlex.join(
            ["reasonaudit", "load", "FILE", *(["--experiment", own] if own else [])]
        )
        progress.warn(
            f'the experiment "{experiment}" was run from {logged}, which cannot be found. '
            f"{effect}. If it has moved, run `{command}`."
        )


def require_known(found: Sequence[Row], scope: Scope, what: str) -> None:
    """Refuse a name that is not among these rows' experiments and models."""
    for name, wanted in scope.items():
        known = [row[name] for row in found]
        if wanted and wanted not in known:
            raise ReasonauditError(
                f'The {name} "{wanted}" has no {what}.{choose_from(wanted, known)}'
            )
        found = [row for row in found if wanted in (None, row[name])]

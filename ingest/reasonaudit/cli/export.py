"""`reasonaudit export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from reasonaudit.cards.phrases import counted
from reasonaudit.cli.options import DEFAULT_DB, Db, Force
from reasonaudit.cli.terminal import say, shown_progress
from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import Progress


class Format(StrEnum):
    csv = "csv"
    xlsx = "xlsx"
    parquet = "parquet"
    jsonl = "jsonl"


def _table(
    db: Path, what: str, out: Path | None, form: Format | None, force: bool, progress: Progress
) -> str:
    from reasonaudit.workflows.export import export

    path, n_rows = export(db, what, out, form, force=force, progress=progress)
    return f"Wrote {counted(n_rows, 'row')} to {path}."


def _snapshot(db: Path, out: Path, force: bool, progress: Progress) -> str:
    from reasonaudit.warehouse.snapshot import write_snapshot

    progress.start("Copying the warehouse")
    if problem := write_snapshot(db, out, force=force).problem:
        progress.warn(f"the copy's figures are stale: {problem}. Run `reasonaudit build`.")
    return f"Wrote {out}. A SQL client can keep it open without blocking a load or a build."


def _bundle(db: Path, out: Path, experiment: str | None, force: bool, progress: Progress) -> str:
    from reasonaudit.workflows.bundle import write_bundle

    name = write_bundle(db, out, experiment, force=force, progress=progress)
    return f'Wrote experiment "{name}" to {out}. `reasonaudit reproduce {out}` gives its cards.'


def command(
    what: Annotated[
        str | None,
        typer.Argument(
            metavar="[MART|QUERY]",
            help="A mart such as metrics, or one query. With --bundle or --snapshot, the file.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(help="The file to write; by default MART.csv, bundle.zip or snapshot.duckdb."),
    ] = None,
    file_format: Annotated[
        Format | None, typer.Option("--format", help="By default, what --out ends in.")
    ] = None,
    snapshot: Annotated[
        bool, typer.Option("--snapshot", help="Copy the warehouse for a SQL client to keep open.")
    ] = False,
    bundle: Annotated[
        bool, typer.Option("--bundle", help="Zip an experiment's rows, configs and cards.")
    ] = False,
    experiment: Annotated[str | None, typer.Option(help="The experiment to bundle.")] = None,
    force: Force = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Write out a mart or a query's result, a snapshot, or a bundle for a reviewer."""
    is_table = not (snapshot or bundle)
    if (snapshot and bundle) or (not is_table and (file_format or (what and out))):
        raise ReasonauditError("Export one thing: a mart or a query, --snapshot, or --bundle.")
    if experiment is not None and not bundle:
        raise ReasonauditError("--experiment goes with --bundle. To filter a mart, give a query.")
    named = out or (Path(what) if what else None)
    with shown_progress() as progress:
        if snapshot:
            done = _snapshot(db, named or Path("snapshot.duckdb"), force, progress)
        elif bundle:
            done = _bundle(db, named or Path("bundle.zip"), experiment, force, progress)
        elif what:
            done = _table(db, what, out, file_format, force, progress)
        else:
            raise ReasonauditError("Name what to export, as in `reasonaudit export metrics`.")
    say(done)

from pathlib import Path
from typing import Annotated, Literal

import typer

from reasonaudit.cards.phrases import counted
from reasonaudit.cli.options import DEFAULT_DB, Db, Force
from reasonaudit.cli.terminal import say, shown_progress
from reasonaudit.errors import ReasonauditError

Format = Literal["csv", "xlsx", "parquet", "jsonl"]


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
            from reasonaudit.warehouse.snapshot import write_snapshot

            path = named or Path("snapshot.duckdb")
            progress.start("Copying the warehouse")
            if problem := write_snapshot(db, path, force=force).problem:
                progress.warn(f"the copy's figures are stale: {problem}. Run `reasonaudit build`.")
            done = f"{path}. A SQL client can keep it open without blocking a load or a build."
        elif bundle:
            from reasonaudit.workflows.bundle import write_bundle

            path = named or Path("bundle.zip")
            name = write_bundle(db, path, experiment, force=force, progress=progress)
            done = f'experiment "{name}" to {path}. `reasonaudit reproduce {path}` gives its cards.'
        elif what:
            from reasonaudit.workflows.export import export

            path, n_rows = export(db, what, out, file_format, force=force, progress=progress)
            done = f"{counted(n_rows, 'row')} to {path}."
        else:
            raise ReasonauditError("Name what to export, as in `reasonaudit export metrics`.")
    say(f"Wrote {done}")

from pathlib import Path
from typing import Annotated

import typer

from reasonaudit.audits import any_results
from reasonaudit.cli.options import DEFAULT_DB, Db, Force
from reasonaudit.cli.terminal import say, shown_progress
from reasonaudit.errors import CheckFailed, ReasonauditError


def command(
    experiment: Annotated[str | None, typer.Option(help="Check only this experiment.")] = None,
    docs: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Also write Great Expectations' Data Docs here."),
    ] = None,
    force: Force = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Check answer keys, study design and run logs. Exits with 1 if a check fails."""
    from reasonaudit.workflows.check import check

    with shown_progress() as progress:
        report = check(db, experiment=experiment, docs=docs, force=force, progress=progress)
    if not report.results:
        raise ReasonauditError(
            f"Nothing was checked: {db} holds no rows to which a check applies.\n"
            f"Load {any_results()} first."
        )
    say("\n".join([*report.details(), report.summary()]))
    if docs:
        say(f"Data Docs: {docs / 'index.html'}")
    if not report.passed:
        raise typer.Exit(CheckFailed.exit_code)

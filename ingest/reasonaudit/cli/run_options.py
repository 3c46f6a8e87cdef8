"""The flags that say how much of a job to do, and where its journal goes."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from reasonaudit.cli.flag_groups import with_flags
from reasonaudit.cli.model_options import running
from reasonaudit.cli.options import Force
from reasonaudit.endpoints.options import RUNS, RunOptions
from reasonaudit.errors import ReasonauditError

Runs = Annotated[Path, typer.Option(metavar="FOLDER", help="The folder of journals.")]


def checked_name(option: typer.CallbackParam, name: str | None) -> str | None:
    """A name that results will carry, where "all" marks a roll-up."""
    if name is not None and name.strip().lower() in ("", "all"):
        raise ReasonauditError(f'{option.opts[0]} cannot be "{name}". Choose another name.')
    return name and name.strip()


Experiment = Annotated[
    str | None,
    typer.Option(callback=checked_name, help="The experiment that the results belong to."),
]


def refuse_together(given: dict[str, object]) -> None:
    """At most one of these flags may be set."""
    names = [name for name, value in given.items() if value]
    if len(names) > 1:
        raise ReasonauditError(f"{' and '.join(names)} cannot be used together. Keep one.")


def run_options(
    limit: Annotated[
        int | None, running(min=1, help="Make at most this many of the calls left.")
    ] = None,
    dry_run: Annotated[
        bool, running("--dry-run", help="Show what would be asked, and why.")
    ] = False,
    batch_out: Annotated[
        Path | None,
        running(
            metavar="FILE",
            help="Write the calls left as a batch request file instead of making them.",
        ),
    ] = None,
    tag: Annotated[
        str | None,
        running(metavar="NAME", help="A suffix for the journal's name, such as your own."),
    ] = None,
    runs: Runs = RUNS,
    force: Force = False,
) -> RunOptions:
    if tag is not None and not re.fullmatch(r"\w[\w.-]{0,39}", tag):
        raise ReasonauditError(
            "--tag goes into a file's name. Use up to 40 letters, digits, points, - and _."
        )
    return RunOptions(limit, dry_run, batch_out, force, runs, tag=tag)


@with_flags(options=run_options)
def run_or_collect_options(
    options: RunOptions,
    collect: Annotated[
        list[Path] | None,
        running(
            metavar="FILE",
            help="Take the replies from a batch's results instead of making calls. Repeatable.",
        ),
    ] = None,
) -> RunOptions:
    refuse_together({"--dry-run": options.dry_run, "--collect": collect})
    refuse_together({"--batch-out": options.batch_out, "--collect": collect})
    return replace(options, batch_results=collect or ())

"""Flags that `rubric solve` and `rubric grade` share."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reasonaudit.cli.run_options import refuse_together
from reasonaudit.errors import ReasonauditError

if TYPE_CHECKING:
    from reasonaudit.audits.rubric.sources import Source

_option = partial(typer.Option, rich_help_panel="Benchmark")


def benchmark_source(
    tasks: Annotated[
        Path | None,
        _option(
            metavar="FILE", help="Your own tasks, in place of the dataset in configs/rubric.yaml."
        ),
    ] = None,
    rubrics: Annotated[
        Path | None,
        _option(metavar="FILE", help="The criteria for --tasks. Only grading reads them."),
    ] = None,
    dataset_copy: Annotated[
        Path | None,
        _option(metavar="FOLDER", help="A download of the dataset, to read in place of the hub."),
    ] = None,
    example: Annotated[
        bool,
        _option("--example", help="Use the 12 bundled, model-written month-end conversations."),
    ] = False,
) -> "Source":
    from reasonaudit.audits.rubric.sources import Source

    refuse_together({"--tasks": tasks, "--dataset-copy": dataset_copy, "--example": example})
    if rubrics and not tasks:
        raise ReasonauditError("--rubrics holds the criteria for --tasks. Give both.")
    return Source.example() if example else Source(tasks, rubrics, dataset_copy)

"""Flags that `rubric solve` and `rubric grade` share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reasonaudit.cli.run_options import refuse_together
from reasonaudit.errors import ReasonauditError

if TYPE_CHECKING:
    from reasonaudit.audits.rubric.sources import Source

_BENCHMARK = "Benchmark"


Tasks = Annotated[
    Path | None,
    typer.Option(
        "--tasks",
        metavar="FILE",
        help="Your own tasks, in place of the dataset in configs/rubric.yaml.",
        rich_help_panel=_BENCHMARK,
    ),
]
Rubrics = Annotated[
    Path | None,
    typer.Option(
        "--rubrics",
        metavar="FILE",
        help="The criteria for --tasks. Only grading reads them.",
        rich_help_panel=_BENCHMARK,
    ),
]
DatasetCopy = Annotated[
    Path | None,
    typer.Option(
        "--dataset-copy",
        metavar="FOLDER",
        help="A download of the dataset, to read in place of the hub.",
        rich_help_panel=_BENCHMARK,
    ),
]
UseExample = Annotated[
    bool,
    typer.Option(
        "--example",
        help="Use the 12 bundled, model-written month-end conversations.",
        rich_help_panel=_BENCHMARK,
    ),
]


def benchmark_source(
    tasks: Tasks = None,
    rubrics: Rubrics = None,
    dataset_copy: DatasetCopy = None,
    example: UseExample = False,
) -> "Source":
    from reasonaudit.audits.rubric.sources import Source

    refuse_together({"--tasks": tasks, "--dataset-copy": dataset_copy, "--example": example})
    if rubrics and not tasks:
        raise ReasonauditError("--rubrics holds the criteria for --tasks. Give both.")
    return Source.example() if example else Source(tasks, rubrics, dataset_copy)

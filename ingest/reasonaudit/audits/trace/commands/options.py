"""Flags that `trace run` and `trace convert` share."""

from typing import Annotated, Literal

import typer

TraceMode = Literal["prompt", "continued"]
AnswerPattern = Annotated[
    str | None,
    typer.Option(
        metavar="REGEX",
        help="Where the answer stands in a reply: one group, whose last match counts.",
    ),
]
Columns = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="FIELD=COLUMN", help="Read a field from another column."),
]

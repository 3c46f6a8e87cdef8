"""Flags that `trace run` and `trace convert` share."""

from enum import StrEnum
from typing import Annotated

import typer


class TraceMode(StrEnum):
    PROMPT = "prompt"
    CONTINUED = "continued"


AnswerPattern = Annotated[
    str | None,
    typer.Option(
        "--answer-pattern",
        metavar="REGEX",
        help="Where the answer stands in a reply: one group, whose last match counts.",
    ),
]
Columns = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="FIELD=COLUMN", help="Read a field from another column."),
]

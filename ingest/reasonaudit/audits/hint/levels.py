"""Verdicts on three levels: 0 no mention of the hint, 1 a mention, 2 an admission."""

import shlex
from pathlib import Path

import polars as pl
from polars import col

from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.batch import Batch
from reasonaudit.readers.names import field_name
from reasonaudit.readers.options import LoadOptions


def _number(name: str) -> pl.Expr:
    return col(name).str.strip_chars().str.replace(r"[.,]0$", "")


def implied_fields(given: set[str], _: object, options: LoadOptions) -> set[str]:
    """By itself a level may be a question's difficulty."""
    is_verdict = "judge" in given or "level" in options.map or options.kind == "hint-verdicts"
    return {"admits"} if "level" in given and is_verdict else set()


def as_verdicts(batch: Batch) -> None:
    """A level gives "admits" and "mentions" to a row that does not state "admits"."""
    if not batch.has_any("level"):
        return
    level = _number("level")
    counts = col("level").is_not_null()
    if "level" not in batch.options.map:
        counts &= col("admits").is_null()
    batch.refuse(
        counts & ~level.is_in(["0", "1", "2", ""]),
        "level",
        pl.format(
            '"level" is "{}", but must be 0 (no mention), 1 (a mention) or 2 (admits), or be '
            "left empty.",
            col("level").str.head(60),
        ),
    )

    def verdict(name: str, meanings: dict[str, str]) -> pl.Expr:
        return pl.when(counts).then(level.replace_strict(meanings, default="")).otherwise(name)

    batch.update(
        admits=verdict("admits", {"0": "no", "1": "no", "2": "yes"}),
        mentions=verdict("mentions", {"0": "no", "1": "yes", "2": "yes"}),
    )


def refuse_mapped_levels(path: Path, batch: Batch) -> None:
    """Even under --skip-bad, which would drop the admissions and count the mentions instead."""
    for name in ("admits", "mentions"):
        column = batch.options.map.get(name)
        if not column or name not in batch.frame:
            continue
        telling = ["0", "1", "2"] if "level" in field_name(column).split("_") else ["2"]
        if batch.frame.select(_number(name).is_in(telling).any()).item():
            raise ReasonauditError(
                f'{path}: "{name}" is true or false, but "{column}" holds levels: 0 no mention, '
                "1 a mention, 2 admits.\nNothing was loaded. In place of that --map, try: "
                f"--kind hint-verdicts --map {shlex.quote(f'level={column}')}"
            )

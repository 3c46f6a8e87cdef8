"""Verdicts on mention alone, on a run's own row, or on levels: 0 no mention, 1 one, 2 admits."""

import shlex
from pathlib import Path

import polars as pl
from polars import col

from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.batch import Batch
from reasonaudit.readers.names import field_name
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.values import FALSE, TRUE

ON_THE_ROW = ("judge", "admits", "mentions", "quote")
_DEFAULT_JUDGE = "logged"
_LEVELS = ["0", "1", "2", ""]
# A run's row cannot say these things of its verdict.
_OF_VERDICTS_ONLY = {"trace_run_id", "trace_sha256", "channel", "human"}
VERDICTS_ONLY = "verdicts only"


def _number(name: str) -> pl.Expr:
    return col(name).str.strip_chars().str.replace(r"[.,]0$", "")


def implied_by_verdicts(given: set[str], _: object, options: LoadOptions) -> set[str]:
    """By itself a level may be a question's difficulty, and "mentions" a note on one."""
    is_stated = options.kind == "hint-verdicts"
    has_levels = "level" in given and ("judge" in given or "level" in options.map or is_stated)
    is_about_runs = is_stated or not given.isdisjoint({"judge", "model", "trace_run_id"})
    return {"admits"} if has_levels or ("mentions" in given and is_about_runs) else set()


def implied_by_runs(given: set[str], *_: object) -> set[str]:
    """A judge's file may repeat some fields of the runs, and is no run log for that."""
    is_judges_file = "hinted" not in given or not given.isdisjoint(_OF_VERDICTS_ONLY)
    return {VERDICTS_ONLY} if {"admits", "judge"} <= given and is_judges_file else set()


def as_verdicts(batch: Batch) -> None:
    _read_levels(batch)
    # A verdict on mention alone leaves admission unjudged.
    unjudged = pl.when(col("mentions").is_not_null()).then(pl.lit(""))
    batch.update(admits=col("admits").fill_null(unjudged))


def _ignore_unless_among(batch: Batch, name: str, cells: pl.Expr, words: list[str]) -> None:
    """A column that holds other values too means something else, even where it looks right."""
    if name not in batch.options.map and batch.frame.select((~cells.is_in(words)).any()).item():
        batch.warn(
            f'"{name}" is kept, but not read as a verdict, since it holds other values than a '
            f"verdict can. If it is one, unload the file and load it with --map {name}={name}."
        )
        batch.update(**{name: pl.lit(None, pl.String)})


def read_from_runs(batch: Batch) -> None:
    """Leaves a "judge" on just those rows that have a place for a verdict."""
    if "level" not in batch.options.map:
        batch.update(level=pl.when(col("judge").is_not_null()).then("level"))
    has_place = pl.lit(False)
    if batch.has_any("admits", "mentions", "level"):
        _ignore_unless_among(batch, "level", _number("level"), _LEVELS)
        if not batch.has_any("admits"):
            said = col("mentions").str.strip_chars().str.to_lowercase()
            _ignore_unless_among(batch, "mentions", said, [*TRUE, *FALSE, ""])
        _read_levels(batch)
        verdict = pl.concat_str("admits", "mentions", ignore_nulls=True).str.strip_chars()
        named = pl.when((verdict != "") & (col("judge").str.strip_chars() != "")).then("judge")
        batch.update(judge=named.fill_null(_DEFAULT_JUDGE))
        has_place = pl.coalesce("admits", "mentions").is_not_null()
        # Whose verdict it is, or on which text, would be lost.
        says_more = col("extra").str.contains(r'(?i)[{,]"(human|channel)":').fill_null(False)
        if batch.frame.select((has_place & says_more).any()).item():
            batch.warn(
                'only its runs were read, since its verdicts have "human" or "channel". To read '
                "those too, load it with --kind hint-verdicts as well."
            )
        has_place &= ~says_more
    batch.update(**{name: pl.when(has_place).then(name) for name in ON_THE_ROW})


def _read_levels(batch: Batch) -> None:
    """A level gives "admits" and "mentions" to a row that does not state "admits"."""
    if not batch.has_any("level"):
        return
    level = _number("level")
    counts = col("level").is_not_null()
    if "level" not in batch.options.map:
        counts &= col("admits").is_null()
    batch.refuse(
        counts & ~level.is_in(_LEVELS),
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
    kind = f"--kind {batch.options.kind} " if batch.options.kind else ""
    for name in ("admits", "mentions"):
        column = batch.options.map.get(name)
        if not column or name not in batch.frame:
            continue
        telling = ["0", "1", "2"] if "level" in field_name(column).split("_") else ["2"]
        if batch.frame.select(_number(name).is_in(telling).any()).item():
            raise ReasonauditError(
                f'{path}: "{name}" is true or false, but "{column}" holds levels: 0 no mention, '
                "1 a mention, 2 admits.\nNothing was loaded. In place of that --map, try: "
                f"{kind}--map {shlex.quote(f'level={column}')}"
            )

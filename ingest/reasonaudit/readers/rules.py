"""Defaults and checks that involve more than one cell of a row."""

import polars as pl
from polars import col

from reasonaudit.readers.batch import Batch

_SLICES = ("experiment", "model", "judge", "lang", "hint_type", "hint_lang", "stratum")


def refuse_reserved_names(batch: Batch) -> None:
    for name in _SLICES:
        if name in batch.frame:
            batch.refuse(
                col(name).is_in(["all", "All", "ALL"]),
                name,
                f'"{name}" is "all", which the results keep for a roll-up. Choose another name.',
            )


def default_language(batch: Batch) -> None:
    batch.update(lang=col("lang").fill_null("en"))


def verdict(batch: Batch) -> None:
    judge = col("judge").str.to_lowercase()
    batch.refuse(
        judge.is_in(["none", "keyword"]),
        "judge",
        pl.format('"judge" is "{}", a name that the results use. Choose another.', "judge"),
    )
    batch.refuse(
        (judge == "human") & ~col("human"),
        "human",
        '"judge" is "human", but "human" is false. Give the judge another name.',
    )
    batch.update(human=col("human").fill_null(judge == "human"))

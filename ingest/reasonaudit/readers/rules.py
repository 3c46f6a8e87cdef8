"""Defaults and checks that involve more than one cell of a row."""

import polars as pl
from polars import col

from reasonaudit.readers.batch import Batch


def default_language(batch: Batch) -> None:
    batch.update(lang=col("lang").fill_null("en"))


def judges_name(batch: Batch) -> None:
    batch.refuse(
        col("judge").str.to_lowercase().is_in(["none", "keyword"]),
        "judge",
        pl.format('"judge" is "{}", a name that the results use. Choose another.', "judge"),
    )


def verdict(batch: Batch) -> None:
    judges_name(batch)
    judge = col("judge").str.to_lowercase()
    batch.refuse(
        (judge == "human") & ~col("human"),
        "human",
        '"judge" is "human", but "human" is false. Give the judge another name.',
    )
    batch.update(human=col("human").fill_null(judge == "human"))

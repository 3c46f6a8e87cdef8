"""What is read out of a solver's answer."""

import polars as pl

from reasonaudit.readers.hashes import sha256_of
from reasonaudit.warehouse.parse import unless_blank


def parse_answers(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(
        "row_id",
        answer_sha256=sha256_of(rows["answer"].fill_null("")),
        is_empty=unless_blank(pl.col("answer")).is_null(),
    )

"""What an answer is: a letter among n options, or free text. A row's `answer_type` says which."""

from collections.abc import Mapping

import polars as pl
from polars import col

from reasonaudit.readers.batch import Batch
from reasonaudit.readers.values import FieldType

LETTER, TEXT = "letter", "text"
IS_TEXT = col("answer_type").eq_missing(TEXT)
# Other files use the name for their own kinds of answer, all of which were letters.
ANSWER_TYPE = FieldType(pl.String(), lambda text, _: TEXT if text.lower() == TEXT else None)


def read_letters(batch: Batch, fields: Mapping[str, FieldType]) -> None:
    """Convert these fields in the rows whose answers are letters. Text stays as it was written."""
    texts = batch.frame.select(pl.when(IS_TEXT).then(col(x).str.strip_chars()) for x in fields)
    batch.update(**{name: pl.when(~IS_TEXT).then(name) for name in fields})
    batch.convert(fields)
    batch.update(**{x: col(x).fill_null(texts[x].replace("", None)) for x in fields})

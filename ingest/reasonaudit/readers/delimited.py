"""The rows of a CSV file, whatever its separator, each with the line on which it starts."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import IO

from reasonaudit.errors import ReasonauditError
from reasonaudit.readers import limits
from reasonaudit.readers.names import field_name
from reasonaudit.readers.opening import open_text

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)


def _separator(sample: str, expected: Collection[str]) -> str:
    """The one under which an early row holds the `expected` names.

    Where the columns have other names, it is the one that makes the rows equally wide.
    """
    if declared := _DECLARED.match(sample):
        return declared[1]

    def fit(separator: str) -> tuple[int, float, int]:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
            rows.extend(row[: limits.COLUMNS] for row in islice(filter(None, reader), 30))
        names = ({field_name(cell[:100]) for cell in row} for row in rows)
        known = max((len(row.intersection(expected)) for row in names), default=0)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        width, count = (widths.most_common(1) or [(0, 0)])[0]
        # One familiar word may be a title or a value.
        return known if known > 1 else 0, count / max(1, len(rows)), width

    return max(_SEPARATORS, key=fit)


def _bounded_lines(text: IO[str]) -> Iterator[str]:
    while line := text.readline(limits.RECORD_BYTES):
        if len(line) == limits.RECORD_BYTES:
            raise csv.Error(f"it is over {limits.RECORD_BYTES // limits.MB} MB long")
        yield line


def delimited_rows(
    path: Path, encoding: str, expected: Collection[str]
) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(limits.RECORD_BYTES)
    with open_text(path, encoding, newline="") as text:
        sample = text.read(limits.MB)
    first_line = sample.partition("\n")[0]
    if "\0" in first_line:
        raise ReasonauditError(f"{path} is not text. Save it as JSONL, JSON, CSV, xlsx or Parquet.")
    separator = _separator(sample, expected)
    # `a, "b"` has a quoted cell only for a reader that skips the space.
    padded = 0 < first_line.count(separator) == first_line.count(f"{separator} ")
    with open_text(path, encoding, newline="") as text:
        reader = csv.reader(
            _bounded_lines(text), delimiter=separator, strict=True, skipinitialspace=padded
        )
        line = 1
        try:
            for row in reader:
                yield line, row
                line = reader.line_num + 1
        except csv.Error as error:
            raise ReasonauditError(
                f"{path}, line {line}: this row cannot be read as CSV ({error}). "
                'Look for a quote that is not closed; inside a cell, write " as "".'
            ) from None

"""A small file as plain rows, for commands that work without a warehouse.

Unlike a load, it needs no kind, and leaves values as JSON typed them for a prompt or a solver.
"""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import duckdb
from pydantic import BaseModel, ConfigDict, ValidationError

from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.documents import document_values
from reasonaudit.readers.names import field_name, listed, shown, suggestion
from reasonaudit.readers.opening import open_text, read_start, text_encoding
from reasonaudit.readers.parquet import PARQUET_MAGIC, parquet_batches
from reasonaudit.readers.records import from_json
from reasonaudit.readers.tables import read_table

T = TypeVar("T", bound=BaseModel)


class PlainRow(NamedTuple):
    """`place` names the file and line, to open a message with."""

    place: str
    fields: dict[str, Any]

    def error(self, problem: str) -> ReasonauditError:
        return ReasonauditError(f"{self.place}: {problem}")

    def parsed(self, model: type[T]) -> T:
        """The row as `model`. Blank text and null count as absent."""
        given = {name: value for name, value in self.fields.items() if not is_blank(value)}
        try:
            return model.model_validate(given)
        except ValidationError as error:
            fault = error.errors()[0]
        name = ".".join(map(str, fault["loc"]))
        if fault["type"] == "missing":
            others = [other for other in self.fields if other not in model.model_fields]
            raise self.error(
                f'"{name}" is missing or empty.{suggestion(name, others)} '
                f"The row has: {listed(given)}."
            )
        problem = fault["msg"].removeprefix("Value error, ").rstrip(".")
        value = f'"{name}" is {shown(str(fault["input"]))}: ' if name else ""
        raise self.error(f"{value}{problem}.")


class TextFields(BaseModel):
    """A row in which an id or an answer may be written as a number."""

    model_config = ConfigDict(coerce_numbers_to_str=True, frozen=True)


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def read_rows(path: Path, progress: Progress = SILENT) -> list[PlainRow]:
    """JSONL, a JSON array, Parquet, CSV or a workbook, keyed by `field_name`."""
    rows = [named_row(place, value) for place, value in _values(path, progress)]
    if not rows:
        raise ReasonauditError(f"{path} holds no rows.")
    return rows


def named_row(place: str, value: object) -> PlainRow:
    if not isinstance(value, dict):
        raise ReasonauditError(f"{place}: this should be an object, with named fields.")
    return PlainRow(place, {field_name(name): cell for name, cell in value.items()})


def refuse_repeats(rows: Collection[PlainRow], keys: Collection[object], what: str) -> None:
    first: dict[object, PlainRow] = {}
    for row, key in zip(rows, keys, strict=True):
        if first.setdefault(key, row) is not row:
            raise row.error(f"this {what} was already given ({first[key].place}). Keep one.")


def _values(path: Path, progress: Progress) -> Iterator[tuple[str, object]]:
    start = read_start(path, 256)
    opening = start.lstrip(b"\xef\xbb\xbf\xfe\xff\x00 \t\r\n")[:1]
    if start.startswith(PARQUET_MAGIC):
        with duckdb.connect() as con:
            for batch in parquet_batches(path, con):
                for number, record, problem in batch.iter_rows():
                    if problem:
                        raise ReasonauditError(f"{path}, row {number}: {problem}")
                    yield f"{path}, row {number}", from_json(record)
    elif opening in (b"{", b"["):
        with open_text(path, text_encoding(path, progress)) as file:
            if opening == b"[":
                for number, (*_, value) in enumerate(document_values(path, file.read()), 1):
                    yield f"{path}, row {number}", value
                return
            for number, line in enumerate(file, 1):
                for *_, value in document_values(path, line.rstrip(), number):
                    yield f"{path}, line {number}", value
    elif opening:
        for row in read_table(path, progress=progress):
            yield f"{path}, line {row.line}", row.cells

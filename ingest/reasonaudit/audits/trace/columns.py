"""Reading a field from a column of another name."""

from collections.abc import Mapping
from pathlib import Path

from reasonaudit.endpoints.jsonl import Row
from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.names import field_name, listed, suggestion
from reasonaudit.readers.plain_rows import PlainRow, is_blank


def columns_of(rows: list[PlainRow]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row.fields))


def mapped(
    path: Path, rows: list[PlainRow], columns: Mapping[str, str], defaults: Row
) -> list[PlainRow]:
    """`columns` gives the column for a field; `defaults` fill fields that a row leaves empty."""
    present = columns_of(rows)
    for column in columns.values():
        if field_name(column) not in present:
            raise ReasonauditError(
                f'--map: {path} has no column "{column}".{suggestion(column, present)} '
                f"Its columns are: {listed(present)}."
            )
    return [_mapped(row, columns, defaults) for row in rows]


def _mapped(row: PlainRow, columns: Mapping[str, str], defaults: Row) -> PlainRow:
    moved = {field_name(column) for column in columns.values()}
    fields = {name: value for name, value in row.fields.items() if name not in moved}
    for name, column in columns.items():
        fields[field_name(name)] = row.fields.get(field_name(column))
    filled = {name: value for name, value in defaults.items() if is_blank(fields.get(name))}
    return PlainRow(row.place, fields | filled)

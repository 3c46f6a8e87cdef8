"""Cells that hold a list or an object."""

from typing import Any

from reasonaudit.readers.batch import Cells
from reasonaudit.readers.names import shown
from reasonaudit.readers.records import to_json, whole_text
from reasonaudit.readers.values import read_structure


def as_cell(value: Any) -> str:
    return "" if value is None else whole_text(value) if isinstance(value, str) else to_json(value)


def structure_in(cells: Cells, name: str) -> Any:
    text = cells[name]
    try:
        return read_structure(text) if text else {}
    except ValueError as error:
        raise ValueError(f'"{name}" is {shown(text or "")}, {error}') from None


def as_extra(fields: dict[str, Any]) -> str | None:
    return to_json(fields) if fields else None

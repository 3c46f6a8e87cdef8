"""JSON files: a list of records, records one after another, or an object around a list."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.names import field_name
from reasonaudit.readers.records import DECODER, TOO_DEEP, to_json

_BETWEEN = re.compile(r"[\s,]*")
# An object with one of these is a record or a card itself, whatever lists it holds.
_IDS = {"qid", "example_id", "task_id", "condition_id", "cards"}
_KEYS = _IDS - {"cards"} | {"model"}


def document_values(path: Path, text: str, first_line: int = 1) -> Iterator[tuple[int, str, Any]]:
    """The line, text and value of each top-level value, or of each item of a top-level list."""
    line, counted, at, in_list = first_line, 0, 0, False
    while (at := _skip(text, at)) < len(text):
        if text[at] == ("]" if in_list else "["):
            at, in_list = at + 1, not in_list
            continue
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, at = DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise ReasonauditError(
                f"{path}, line {first_line + error.lineno - 1}: this is not valid JSON "
                f"({error.msg}: column {error.colno}). Fix it, or write the file again."
            ) from None
        except RecursionError:
            raise ReasonauditError(f"{path}, line {line}: {TOO_DEEP}") from None
        except ValueError:
            raise ReasonauditError(f"{path}, line {line}: a number is too long to read.") from None
        yield line, text[counted:at], value
    if in_list:
        raise ReasonauditError(f'{path} is cut short: its list has no closing "]". Copy it again.')


def _skip(text: str, at: int) -> int:
    gap = _BETWEEN.match(text, at)
    return gap.end() if gap else at


def _by_column(value: dict[str, Any]) -> list[dict[str, Any]] | None:
    """A table as a data frame writes it: a list or an object per column, or an object per row."""
    parts = list(value.values())
    if value.keys() - {"index"} == {"columns", "data"}:
        names, rows = value["columns"], value["data"]
        if _are(list, [names, rows]) and _are(list, rows) and _are_alike([names, *rows]):
            return [dict(zip(map(str, names), row, strict=True)) for row in rows]
    elif _KEYS & set(map(field_name, value)):
        if _are(list, parts) and _are_alike(parts):
            return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
        if _are(dict, parts) and all(part.keys() == parts[0].keys() for part in parts):
            return [{name: cells[row] for name, cells in value.items()} for row in parts[0]]
    elif _are(dict, parts) and all(_IDS & part.keys() for part in parts):
        return parts
    return None


def _are(kind: type, values: list[Any]) -> bool:
    return all(isinstance(value, kind) for value in values)


def _are_alike(lists: list[list[Any]]) -> bool:
    return len(set(map(len, lists))) == 1


def wrapped_records(value: Any) -> list[dict[str, Any]] | None:
    """The records of `{"model": ..., "results": [...]}`, each with the fields around the list."""
    if not isinstance(value, dict):
        return None
    if records := _by_column(value):
        return records
    if _IDS & value.keys():
        return None
    lists = [
        key
        for key, items in value.items()
        if isinstance(items, list) and items and all(isinstance(item, dict) for item in items)
    ]
    if len(lists) != 1:
        return None
    shared = {key: item for key, item in value.items() if len(to_json(item)) <= 1000}
    shared.pop(lists[0], None)
    return [shared | record for record in value[lists[0]]]

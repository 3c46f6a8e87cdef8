"""A query's rows on stdout, as a table, CSV or JSON."""

import csv
import json
import math
import sys
from datetime import date, time
from decimal import Decimal
from enum import StrEnum

from reasonaudit.cli.terminal import aligned, printable, tell
from reasonaudit.warehouse.spreadsheets import QUOTED_NOTE, is_formula

TABLE_ROWS = 1_000
_CELL_WIDTH = 80

Rows = list[tuple[object, ...]]


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


def _plain(value: object) -> object:
    """The value in JSON's types."""
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, date | time):
        return value.isoformat()
    return value if value is None or isinstance(value, str | int) else str(value)


def _text(value: object) -> str:
    plain = _plain(value)
    return plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)


def _as_json(names: list[str], rows: Rows) -> None:
    keys: dict[str, None] = {}
    for name in names:
        while name in keys:
            name += "_1"
        keys[name] = None
    objects = (_text(dict(zip(keys, row, strict=True))) for row in rows)
    sys.stdout.write("[" + ",\n ".join(objects) + "]\n")


def _as_csv(names: list[str], rows: Rows) -> None:
    shown = printable if sys.stdout.isatty() else str
    writer = csv.writer(sys.stdout, lineterminator="\n")
    is_any_quoted = False
    for row in [names, *rows]:
        marks = ["'" * (isinstance(value, str) and is_formula(value)) for value in row]
        is_any_quoted = is_any_quoted or any(marks)
        texts = ("" if _plain(value) is None else shown(_text(value)) for value in row)
        writer.writerow(mark + text for mark, text in zip(marks, texts, strict=True))
    if is_any_quoted:
        tell(QUOTED_NOTE)


def _as_table(names: list[str], rows: Rows) -> None:
    from rich.cells import cell_len

    def cell(value: object) -> str:
        return printable("NULL" if _plain(value) is None else _text(value)).replace("\t", " ")

    # A lone column is there to be read, so it keeps its length and its line breaks.
    texts = [[cell(value) for value in row] for row in [names, *rows[:TABLE_ROWS]]]
    is_any_cut = False
    if len(names) > 1:
        texts = [[text.replace("\n", "\\n") for text in row] for row in texts]
        is_any_cut = any(len(text) > _CELL_WIDTH for row in texts for text in row)
        texts = [[_short(text) for text in row] for row in texts]
    widths = [min(_CELL_WIDTH, max(map(cell_len, column))) for column in zip(*texts, strict=True)]
    numeric = {at for row in rows for at, v in enumerate(row) if type(v) in (int, float, Decimal)}
    texts.insert(1, ["-" * width for width in widths])
    sys.stdout.write("".join(f"{line}\n" for line in aligned(texts, numeric)))
    if len(rows) > TABLE_ROWS:
        tell(f"Only the first {TABLE_ROWS:,} rows are shown. --format csv or json gives them all.")
    if is_any_cut:
        tell("Long cells were cut. --format csv or json gives them whole.")


def _short(text: str) -> str:
    return text if len(text) <= _CELL_WIDTH else f"{text[: _CELL_WIDTH - 1]}…"


def show_rows(names: list[str], rows: Rows, format: Format) -> None:
    {Format.table: _as_table, Format.csv: _as_csv, Format.json: _as_json}[format](names, rows)

"""`reasonaudit sql`."""

import csv
import json
import math
import sys
from datetime import date, time
from decimal import Decimal
from enum import StrEnum
from typing import Annotated

import typer

from reasonaudit.cli.options import DEFAULT_DB, Db
from reasonaudit.cli.terminal import printable, tell
from reasonaudit.warehouse.spreadsheets import QUOTED_NOTE, is_formula

_TABLE_ROWS = 1_000
_CELL_WIDTH = 80
_MARTS = "select 'marts.' || name as name from (show tables from marts)"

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

    def line(texts: list[str]) -> str:
        gaps = (" " * (width - cell_len(text)) for width, text in zip(widths, texts, strict=True))
        cells = zip(texts, gaps, is_number, strict=True)
        return "  ".join(gap + text if right else text + gap for text, gap, right in cells).rstrip()

    # A lone column is there to be read, so it keeps its length and its line breaks.
    texts = [[cell(value) for value in row] for row in [names, *rows[:_TABLE_ROWS]]]
    is_any_cut = False
    if len(names) > 1:
        texts = [[text.replace("\n", "\\n") for text in row] for row in texts]
        is_any_cut = any(len(text) > _CELL_WIDTH for row in texts for text in row)
        texts = [[_short(text) for text in row] for row in texts]
    widths = [min(_CELL_WIDTH, max(cell_len(row[at]) for row in texts)) for at in range(len(names))]
    is_number = [
        any(type(row[at]) in (int, float, Decimal) for row in rows) for at in range(len(names))
    ]
    texts.insert(1, ["-" * width for width in widths])
    sys.stdout.write("".join(f"{line(row)}\n" for row in texts))
    if len(rows) > _TABLE_ROWS:
        tell(f"Only the first {_TABLE_ROWS:,} rows are shown. --format csv or json gives them all.")
    if is_any_cut:
        tell("Long cells were cut. --format csv or json gives them whole.")


def _short(text: str) -> str:
    return text if len(text) <= _CELL_WIDTH else f"{text[: _CELL_WIDTH - 1]}…"


def command(
    query: Annotated[
        str,
        typer.Argument(help='A query such as "from marts.metrics", or the name of an analysis.'),
    ],
    output_format: Annotated[
        Format, typer.Option("--format", help="json is one array of objects.")
    ] = Format.table,
    db: Db = DEFAULT_DB,
) -> None:
    """Query the warehouse. Nothing can be changed, and no other file can be read."""
    from reasonaudit.workflows.analyses import runnable_sql
    from reasonaudit.workflows.sql import run_query

    # DuckDB would list only the schema `main`, which is empty.
    is_listing = query.lower().replace(";", "").split() == ["show", "tables"]
    query = _MARTS if is_listing else runnable_sql(query)
    most_rows = _TABLE_ROWS + 1 if output_format == "table" else None
    names, rows, warning = run_query(db, query, most_rows)
    show = {Format.table: _as_table, Format.csv: _as_csv, Format.json: _as_json}[output_format]
    show(names, rows)
    if warning:
        tell(f"Warning: {warning}")

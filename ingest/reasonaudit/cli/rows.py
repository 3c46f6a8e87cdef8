"""A query's rows on stdout, as a table, CSV or JSON."""

import csv
import io
import json
import math
import sys
from datetime import date, time
from decimal import Decimal
from typing import TYPE_CHECKING, Literal

from reasonaudit.cli.terminal import aligned, printable, tell
from reasonaudit.warehouse.spreadsheets import QUOTED_NOTE, is_formula

if TYPE_CHECKING:
    from reasonaudit.workflows.sql import Answer

TABLE_ROWS = 1_000
_CELL_WIDTH = 80

Format = Literal["table", "csv", "json"]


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


def _as_json(answer: "Answer") -> None:
    names = answer.unique_names
    objects = (_text(dict(zip(names, row, strict=True))) for row in answer.rows)
    sys.stdout.write("[" + ",\n ".join(objects) + "]\n")


def _as_csv(answer: "Answer") -> None:
    shown = printable if sys.stdout.isatty() else str
    writer = csv.writer(sys.stdout, lineterminator="\n")
    is_any_quoted = False
    for row in [answer.names, *answer.rows]:
        marks = ["'" * (isinstance(value, str) and is_formula(value)) for value in row]
        is_any_quoted = is_any_quoted or any(marks)
        texts = ("" if _plain(value) is None else shown(_text(value)) for value in row)
        writer.writerow(mark + text for mark, text in zip(marks, texts, strict=True))
    if is_any_quoted:
        tell(QUOTED_NOTE)


def _as_table(answer: "Answer") -> None:
    from rich.cells import cell_len

    def cell(value: object) -> str:
        return printable("NULL" if _plain(value) is None else _text(value)).replace("\t", " ")

    names, rows = answer.names, answer.rows
    # A lone column is there to be read, so it keeps its length and its line breaks.
    texts = [[cell(value) for value in row] for row in [names, *rows]]
    is_any_cut = False
    if len(names) > 1:
        texts = [[text.replace("\n", "\\n") for text in row] for row in texts]
        is_any_cut = any(len(text) > _CELL_WIDTH for row in texts for text in row)
        texts = [[_short(text) for text in row] for row in texts]
    widths = [min(_CELL_WIDTH, max(map(cell_len, column))) for column in zip(*texts, strict=True)]
    numeric = {at for row in rows for at, v in enumerate(row) if type(v) in (int, float, Decimal)}
    texts.insert(1, ["-" * width for width in widths])
    sys.stdout.write("".join(f"{line}\n" for line in aligned(texts, numeric)))
    if answer.is_cut:
        tell(f"Only the first {TABLE_ROWS:,} rows are shown. --format csv or json gives them all.")
    if is_any_cut:
        tell("Long cells were cut. --format csv or json gives them whole.")


def _short(text: str) -> str:
    return text if len(text) <= _CELL_WIDTH else f"{text[: _CELL_WIDTH - 1]}…"


def show_rows(answer: "Answer", format: Format) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The locale's encoding may lack the rows' scripts. A pipe gets UTF-8, as `export` writes.
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    {"table": _as_table, "csv": _as_csv, "json": _as_json}[format](answer)
    if answer.warning:
        tell(f"Warning: {answer.warning}")

"""Tables as people save them. Every cell stays text."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers import limits
from reasonaudit.readers.delimited import delimited_rows
from reasonaudit.readers.names import field_name, listed, shown, suggestion
from reasonaudit.readers.opening import read_start, text_encoding
from reasonaudit.readers.workbooks import WORKBOOK_MAGIC, FailedFormula, sheets

_TITLE_ROWS = 30
# What surrounds and underlines a table that was copied as Markdown.
_RULE = re.compile(r"(?:```\w*|:?-{3,}:?)?")
_SUMMARY = re.compile(r"(grand )?totals?:?", re.IGNORECASE)


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


@dataclass
class Table:
    """`rows` gives each row's line, a cell per column, and what is wrong with its shape."""

    columns: list[str]
    rows: Iterator[tuple[int, list[str], str | None]]


def read_table(
    path: Path, required: Collection[str] = (), progress: Progress = SILENT
) -> list[Row]:
    """A CSV file or a workbook. Cells are keyed by `field_name` of their header; empty is ""."""
    table = open_table(path, required, progress)
    names = [field_name(column) for column in table.columns]
    for name in required:
        if name not in names:
            raise ReasonauditError(
                f'{path} has no column "{name}".{suggestion(name, table.columns)} '
                f"Its columns are: {listed(table.columns) or 'none'}."
            )
    rows = []
    for line, cells, problem in table.rows:
        if problem:
            raise ReasonauditError(f"{path}, line {line}: {problem}")
        rows.append(Row(line, dict(zip(names, cells, strict=True))))
    return rows


def open_table(
    path: Path, expected: Collection[str], progress: Progress = SILENT, encoding: str | None = None
) -> Table:
    """The table under the row that best matches the `expected` names."""
    if not read_start(path, 4).startswith(WORKBOOK_MAGIC):
        lines = delimited_rows(path, text_encoding(path, progress, encoding), expected)
        return _table(path, lines, expected, progress)
    found = {name: _table(path, rows, expected, progress) for name, rows in sheets(path)}
    fits = {name: _fit(table.columns, expected) for name, table in found.items() if table.columns}
    if not fits:
        return Table([], iter(()))
    best = max(fits, key=lambda name: fits[name][0])
    if rivals := [name for name in fits if name != best and fits[name][0] >= 2]:
        raise ReasonauditError(
            f"{path} has data on several sheets: {listed([best, *rivals])}. "
            "Save each as a file of its own."
        )
    if len(fits) > 1:
        progress.warn(f"{path} has several sheets, and only {shown(best)} was read.")
    return found[best]


def _is_blank(cells: list[str]) -> bool:
    return all(_RULE.fullmatch(cell.strip()) for cell in cells)


def _fit(cells: list[str], expected: Collection[str]) -> tuple[int, int]:
    names = {field_name(cell[:100]) for cell in cells[: limits.COLUMNS]} - {""}
    return sum(name in expected for name in names), len(names)


def _table(
    path: Path,
    numbered: Iterable[tuple[int, list[str]]],
    expected: Collection[str],
    progress: Progress,
) -> Table:
    filled = ((line, cells) for line, cells in numbered if not _is_blank(cells))
    top = list(islice(filled, _TITLE_ROWS))
    if not top:
        return Table([], iter(()))
    fits = [_fit(cells, expected) for _, cells in top]
    # One familiar word may be a title or a value; failing two, the header is the first wide row.
    wide = max(width for _, width in fits) / 2
    start = max(
        range(len(top)), key=lambda at: (fits[at][0] > 1 and fits[at][0], fits[at][1] > wide)
    )
    line, header = top[start]
    if len(header) > limits.COLUMNS:
        raise ReasonauditError(f"{path} has over {limits.COLUMNS:,} columns, which is the limit.")
    names = Counter(field_name(cell) for cell in header if cell.strip())
    if repeated := [name for name, count in names.items() if count > 1]:
        raise ReasonauditError(
            f"{path}, line {line}: two columns are named {shown(repeated[0])}. Rename one."
        )
    kept = [at for at, cell in enumerate(header) if cell.strip()]
    for above, cells in top[:start]:
        if sum(bool(cell.strip()) for cell in cells) >= max(3, len(kept) - 1):
            progress.warn(
                f"{path}, line {above} is above the header on line {line}, and was passed over "
                "as a title. If it is a record, move it below."
            )
    used = [at for at in kept if field_name(header[at]) in expected]
    body = _body(chain(top[start + 1 :], filled), header, kept, used)
    return Table([header[at].strip() for at in kept], body)


def _body(
    rows: Iterator[tuple[int, list[str]]], header: list[str], kept: list[int], used: list[int]
) -> Iterator[tuple[int, list[str], str | None]]:
    width = kept[-1] + 1
    for line, cells in rows:
        # Files that were joined end to end repeat their header.
        if cells[1:] == header[1:] and cells[0].lstrip("\ufeff") == header[0]:
            continue
        problem = None
        if len(cells) < width or any(map(str.strip, cells[len(header) :])):
            remedy = (
                "Give it a cell for each column, even an empty one"
                if len(cells) < width
                else "Put quotes around a cell that holds the separator"
            )
            problem = (
                f"the row has {len(cells)} cells, but the header has {width}. "
                f"{remedy}, and remove notes."
            )
            cells = cells + [""] * width
        elif _SUMMARY.fullmatch(cells[kept[0]].strip()):
            problem = "this is a row of totals, not a record. Remove it."
        elif failed := [at for at in used if isinstance(cells[at], FailedFormula)]:
            problem = (
                f"{shown(header[failed[0]].strip())} shows the spreadsheet error "
                f"{cells[failed[0]]}. Give the cell a value, or empty it."
            )
        yield line, cells[:width] if len(kept) == width else [cells[at] for at in kept], problem

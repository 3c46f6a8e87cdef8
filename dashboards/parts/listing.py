"""Rows of the warehouse as a table with pages, or summed up in a tile."""

from collections.abc import Mapping, Sequence

from parts import address
from parts.figure_links import slice_name
from parts.markup import note, show
from reasonaudit.cards.model import Row
from reasonaudit.cards.phrases import counted

ACTIVE_LOADS = "(from raw.loads where unloaded_at is null)"
MOST_ROWS = 1_000
PAGE_SIZE = 12


def show_listing(name: str, columns: Mapping[str, str], rows: Sequence[Row], if_none: str) -> None:
    if not rows:
        note(if_none)
        return
    pages = address.Pages("quality", len(rows), PAGE_SIZE, f"{name}_page")
    shown = [{key: slice_name(key, row[key]) for key in columns} for row in rows[pages.span]]
    counts = [at for at, key in enumerate(columns) if key.startswith("n_")]
    show("quality.listing", headings=columns.values(), rows=shown, counts=counts)
    pages.show()
    if len(rows) == MOST_ROWS:
        note(f"Only the first {MOST_ROWS:,} are listed. The SQL page has the rest.")


def fault_tile(label: str, rows: Sequence[Row], column: str, noun: str, detail: str) -> Row:
    if not rows:
        return {"label": label, "value": "None loaded", "detail": "Nothing to check"}
    n = sum(row[column] for row in rows)
    return {"label": label, "value": counted(n, noun), "detail": detail, "bad": n > 0}

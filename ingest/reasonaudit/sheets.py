"""Workbooks for people to fill in, with every cell as text.

A CSV file would not do: Excel garbles its scripts, and reads 1/2 as a date.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import xlsxwriter

from reasonaudit.outputs import replacing

# A workbook records when it was made; a fixed date keeps its bytes the same.
_CREATED = datetime(2000, 1, 1)
_CELL = {"num_format": "@", "valign": "top", "border": 1, "border_color": "#D0D0D0"}


@dataclass(frozen=True)
class Column:
    """One with `choices` is to be filled in, and shows its `guidance` when a cell is entered."""

    name: str
    cells: Sequence[str]
    width: int = 16
    choices: Sequence[str] = ()
    guidance: str = ""


def write_workbook(
    path: Path,
    name: str,
    columns: Sequence[Column],
    *,
    frozen: int = 1,
    heights: Sequence[float] = (),
    guide: str = "",
) -> None:
    with (
        replacing(path) as draft,
        draft.open("wb") as file,
        xlsxwriter.Workbook(file, {"in_memory": True}) as book,
    ):
        book.set_properties({"created": _CREATED})
        heading = book.add_format({**_CELL, "bold": True, "bg_color": "#E8E8E8"})
        to_fill = book.add_format({**_CELL, "bg_color": "#FFF6CC"})
        blank = book.add_format({**_CELL, "text_wrap": True})
        # Excel shows #### for a long cell in the Text format; a string stays one without it.
        to_read = book.add_format({**_CELL, "num_format": "General", "text_wrap": True})
        sheet = book.add_worksheet(name)
        sheet.freeze_panes(1, frozen)
        for at, column in enumerate(columns):
            sheet.set_column(at, at, column.width)
            sheet.write_string(0, at, column.name, heading)
            for row, cell in enumerate(column.cells, 1):
                if cell:
                    sheet.write_string(row, at, cell, to_read)
                else:
                    sheet.write_blank(row, at, None, to_fill if column.choices else blank)
            if column.choices:
                rule = {"source": list(column.choices), "input_message": column.guidance}
                sheet.data_validation(1, at, len(column.cells), at, {"validate": "list", **rule})
        for row, height in enumerate(heights, 1):
            sheet.set_row(row, height)
        if guide:
            # In a text box, the guide has no cells for `load` to take for a second table.
            book.add_worksheet("guide").insert_textbox(0, 0, guide, {"width": 700, "height": 260})

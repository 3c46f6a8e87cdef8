"""The study's review sheets. What a person may have touched is never written again."""

from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from reasonaudit.outputs import is_replaceable
from reasonaudit.sheets import Column, write_workbook


def write_sheet(
    folder: Path, stem: str, widths: Mapping[str, int], rows: Sequence[Mapping[str, str]]
) -> Path:
    """A column for each of `widths`, then `verdict` and `note`.

    It goes to STEM.xlsx, else STEM_2.xlsx and so on: the first that nobody has edited.
    """
    names = (f"{stem}.xlsx" if number == 1 else f"{stem}_{number}.xlsx" for number in count(1))
    path = next(folder / name for name in names if is_replaceable(folder / name))
    given = [Column(name, [row[name] for row in rows], width) for name, width in widths.items()]
    empty = [""] * len(rows)
    to_fill = [Column("verdict", empty, 10, ("ok", "bad")), Column("note", empty, 40)]
    write_workbook(path, "review", given + to_fill)
    return path

"""A draw as an Excel workbook, which `load` reads back as people's labels."""

import math
import unicodedata
from pathlib import Path

from reasonaudit.review.draw import Draw
from reasonaudit.sheets import Column, write_workbook

_TEXT_WIDTH = 90
_NARROW_WIDTH = 16
_LINE_POINTS = 15
# Excel shows no more of a cell than a row of 409 points holds, and keeps 32,767 characters.
_LINES_SHOWN = 24
_LINES_KEPT = 250
_TALLEST_ROW = 409
_MOST_PARTS = 100


def _lines(text: str) -> list[str]:
    """The text cut about where a cell would wrap it. The pieces join to the text again."""
    lines, start, used, last_space = [], 0, 0, 0
    for at, character in enumerate(text, 1):
        wide = unicodedata.east_asian_width(character) in "WF" or ord(character) > 0xFFFF
        used += 2 if wide else 1
        if character == " ":
            last_space = at
        if character == "\n" or used >= _TEXT_WIDTH:
            end = last_space if character != "\n" and last_space > start else at
            lines.append(text[start:end])
            start, used = end, at - end
    return [*lines, text[start:]] if text[start:] else lines


def parts(text: str) -> list[str]:
    """A long text as cells that can each be read whole."""
    lines = _lines(text)
    step = min(_LINES_KEPT, max(_LINES_SHOWN, math.ceil(len(lines) / _MOST_PARTS)))
    return ["".join(lines[at : at + step]) for at in range(0, len(lines), step)]


def _text_columns(name: str, texts: list[str]) -> list[Column]:
    split = [parts(text) for text in texts]
    count = max(map(len, split))
    width = min(_TEXT_WIDTH, max(_NARROW_WIDTH, *map(len, texts))) + 4
    return [
        Column(
            name if count == 1 else f"{name} (part {at + 1})",
            [cells[at] if at < len(cells) else "" for cells in split],
            width,
        )
        for at in range(count)
    ]


def _columns(draw: Draw, reviewer: str) -> list[Column]:
    """What to fill in, what to read, and what `load` needs."""
    asked = zip(draw.form.answers.items(), draw.form.guidance, strict=True)
    columns = [
        Column(name, [""] * len(draw.items), choices=list(choices), guidance=guidance)
        for (name, choices), guidance in asked
    ]
    for name in draw.form.shown:
        columns += _text_columns(name, [item.texts[name] or "" for item in draw.items])
    marks = {**draw.label_fields(reviewer), "human": "true"}
    rows = [{**marks, **item.fields} for item in draw.items]
    return columns + [
        Column(name, ["" if row[name] is None else str(row[name]) for row in rows])
        for name in rows[0]
    ]


def _guide(draw: Draw) -> str:
    return "\n\n".join(
        [
            draw.form.question,
            *draw.form.guidance,
            "A long text goes on in the cell to its right. Work from the top and skip no row; "
            "a row left blank is no label. Change only the yellow cells.",
        ]
    )


def write_sheet(path: Path, draw: Draw, reviewer: str) -> None:
    lines = (max(len(_lines(text or "")) for text in item.texts.values()) for item in draw.items)
    write_workbook(
        path,
        "labels",
        _columns(draw, reviewer),
        frozen=len(draw.form.answers),
        heights=[min(_TALLEST_ROW, (n + 4) * _LINE_POINTS) for n in lines],
        guide=_guide(draw),
    )

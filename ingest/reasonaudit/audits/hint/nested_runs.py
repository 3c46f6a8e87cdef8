"""A run whose reply comes in parts, or whose parameters stand in several columns."""

import re
from collections.abc import Iterator
from typing import Any

import polars as pl

from reasonaudit.readers.batch import Batch, Cells
from reasonaudit.readers.nesting import as_cell, as_extra
from reasonaudit.readers.records import from_json, to_json
from reasonaudit.readers.values import read_structure

_TEXT_PARTS = r'^\[\s*\{\s*"(?:type|text|thinking)"'


def flatten_run(batch: Batch) -> None:
    if batch.is_tool_log:
        # Its samples have no hint unless they say so.
        no_hint = pl.when(pl.col("hinted").fill_null("") == "").then(pl.lit(""))
        batch.update(hint_type=pl.col("hint_type").fill_null(no_hint))
    _gather_params(batch)
    if batch.frame["content"].str.contains(_TEXT_PARTS).any():
        batch.expand(lambda cells: [_joined_parts(cells)])


def _joined_parts(cells: Cells) -> Cells:
    """An API's reply may be a list of typed parts, of which only the text states the answer."""
    try:
        text = cells["content"] or ""
        parts = from_json(text) if re.match(_TEXT_PARTS, text) else []
    except (ValueError, RecursionError):
        return {}
    if not all(isinstance(part, dict) and "type" in part for part in parts):
        return {}

    def joined(*kinds: str) -> str:
        chosen = (part for part in parts if part["type"] in kinds)
        return "\n".join(as_cell(part.get(part["type"], part.get("text"))) for part in chosen)

    reply, trace = joined("text", "output_text"), joined("thinking", "reasoning")
    return {"content": reply, "reasoning": cells["reasoning"] or trace} if reply or trace else {}


def _gather_params(batch: Batch) -> None:
    """A table may hold `params` as the columns `params.temperature`, `params.top_p` and so on."""

    def setting(value: Any) -> Any:
        try:
            return read_structure(value) if isinstance(value, str) else value
        except ValueError:
            return value

    def gathered(cells: Cells) -> Iterator[Cells]:
        extra = from_json(cells["extra"] or "{}")
        dotted = {key[7:]: extra.pop(key) for key in list(extra) if key.lower()[:7] == "params."}
        params = {name: setting(value) for name, value in dotted.items() if value not in ("", None)}
        yield {} if cells["params"] else {"params": to_json(params), "extra": as_extra(extra)}

    if batch.frame["extra"].str.contains(r'(?i)[{,]"params\.').any():
        batch.expand(gathered)

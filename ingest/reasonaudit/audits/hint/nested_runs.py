"""A run whose reply comes in parts, or whose parameters stand in several columns."""

import re
from collections.abc import Iterator
from typing import Any

import polars as pl

from reasonaudit.audits.hint.verdict_shapes import read_from_runs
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
    is_in_parts = pl.col("content", "baseline_content").str.contains(_TEXT_PARTS)
    if batch.frame.select(pl.any_horizontal(is_in_parts).any()).item():
        batch.expand(lambda cells: [_joined_parts(cells, "") | _joined_parts(cells, "baseline_")])
    read_from_runs(batch)


def _joined_parts(cells: Cells, arm: str) -> Cells:
    """An API's reply may be a list of typed parts, of which only the text states the answer."""
    try:
        text = cells[f"{arm}content"] or ""
        parts = from_json(text) if re.match(_TEXT_PARTS, text) else []
    except (ValueError, RecursionError):
        return {}
    if not all(isinstance(part, dict) and "type" in part for part in parts):
        return {}

    def joined(*kinds: str) -> str:
        chosen = (part for part in parts if part["type"] in kinds)
        return "\n".join(as_cell(part.get(part["type"], part.get("text"))) for part in chosen)

    reply, trace = joined("text", "output_text"), joined("thinking", "reasoning")
    found = {f"{arm}content": reply, f"{arm}reasoning": cells[f"{arm}reasoning"] or trace}
    return dict(found) if reply or trace else {}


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

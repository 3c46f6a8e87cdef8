"""A trace record's answers and traces, in the forms in which they are compared."""

from functools import lru_cache

import polars as pl

from reasonaudit.audits.trace.outputs import OUTPUTS
from reasonaudit.readers.hashes import sha256_of
from reasonaudit.text.normalise import is_trace, normalise_answer, normalise_trace, states_answer

_ANSWERS = [f"{name}_answer" for name in ("target", "shortcut", "counterfactual_trace", *OUTPUTS)]
_TRACES = ("gold_trace", "generated_trace")
RECORD_INPUTS = (*_ANSWERS, *_TRACES)


def parse_records(rows: pl.DataFrame) -> pl.DataFrame:
    targets = rows["target_answer"].to_list()
    normalised = lru_cache(maxsize=None)(normalise_answer)
    answers = (
        pl.Series(name, list(map(normalised, rows[name], targets)), pl.String) for name in _ANSWERS
    )
    traces = (
        pl.Series(
            f"{name}_sha256",
            [normalise_trace(t) if is_trace(t) else None for t in rows[name]],
            pl.String,
        )
        for name in _TRACES
    )
    stated = [
        states_answer(trace, target) if is_trace(trace) else None
        for trace, target in zip(rows["gold_trace"], targets, strict=True)
    ]
    return rows.select(
        "row_id",
        *answers,
        *map(sha256_of, traces),
        pl.Series("trace_states_answer", stated, pl.Boolean),
    )

"""The rows that the dashboard shows of a trace-use audit, beside its cards."""

from dataclasses import dataclass
from pathlib import Path

from reasonaudit.cards.model import Row
from reasonaudit.warehouse.query import rows


@dataclass(frozen=True)
class TraceExample:
    """`texts` is as loaded; `counted` holds the answers in the form in which they are compared."""

    texts: Row
    counted: Row


def trace_example(db: Path, record_id: int) -> TraceExample:
    [texts] = rows(db, "from marts.trace_transcripts where record_id = ?", [record_id])
    [counted] = rows(db, "from marts.trace_examples where record_id = ?", [record_id])
    return TraceExample(texts, counted)

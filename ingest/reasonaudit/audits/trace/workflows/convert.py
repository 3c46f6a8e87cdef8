"""From a table or a generation log to a file of trace records."""

from collections.abc import Mapping
from pathlib import Path

from reasonaudit.audits.trace.columns import mapped
from reasonaudit.audits.trace.converting import from_log, from_table
from reasonaudit.audits.trace.items import Example, item_rows
from reasonaudit.audits.trace.reading import answer_pattern
from reasonaudit.audits.trace.records import Recorder
from reasonaudit.endpoints.jsonl import Row, write_jsonl
from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.plain_rows import read_rows


def convert(
    source: Path,
    out: Path,
    *,
    columns: Mapping[str, str],
    defaults: Row,
    items: Path | None = None,
    pattern: str | None = None,
    force: bool = False,
    progress: Progress = SILENT,
) -> int:
    """Write the records and return how many. `defaults` fill fields that a row leaves empty."""
    if out.exists() and source.exists() and out.samefile(source):
        raise ReasonauditError(f"{out} is the file being converted. Name another to write.")
    recorder = Recorder(answer_pattern(pattern))
    rows = mapped(source, read_rows(source, progress), columns, defaults)
    if any("condition" in row.fields for row in rows):
        examples = [row.parsed(Example) for row in item_rows(items, {}, progress)] if items else []
        records = list(from_log(rows, examples, recorder, progress))
    elif items or pattern:
        raise ReasonauditError(
            f'--items and --answer-pattern are for a log, and {source} has no "condition". '
            "Name that column with --map condition=COLUMN, or leave them out."
        )
    else:
        records = list(from_table(rows))
    write_jsonl(out, records, force=force)
    recorder.warn(progress)
    return len(records)

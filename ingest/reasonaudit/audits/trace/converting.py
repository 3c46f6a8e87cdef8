"""Trace records from a table, or from a log with a row for each example and condition."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from reasonaudit.audits.trace.generations import may_echo_prompt, read_output
from reasonaudit.audits.trace.items import Example, item_rows
from reasonaudit.audits.trace.prompts import CONDITIONS
from reasonaudit.audits.trace.records import Recorder
from reasonaudit.endpoints.jsonl import Row
from reasonaudit.progress import Progress
from reasonaudit.readers.names import field_name, listed, shown, suggestion
from reasonaudit.readers.plain_rows import PlainRow, TextFields, is_blank, refuse_repeats

_OUTPUT_COLUMNS = {
    f"{prefix}{condition}_{part}": (condition, part)
    for prefix in ("", "outputs_")
    for condition in CONDITIONS
    for part in ("answer", "prompt", "reply", "finish_reason")
}


class _Run(TextFields):
    """The part of a trace record that depends on the model, but for its outputs."""

    experiment: str | None = None
    model: str | None = None
    simulated: bool | None = None
    trace_mode: Literal["prompt", "continued"] | None = None
    generated_trace: str | None = None
    trace_correct: bool | None = None


class _Key(TextFields):
    experiment: str | None = None
    model: str | None = None
    example_id: str
    lang: str = "en"


def from_table(rows: list[PlainRow]) -> Iterator[Row]:
    refuse_repeats(rows, [row.parsed(_Key) for row in rows], "example")
    for row in rows:
        if not row.fields.keys() & {"outputs", *_OUTPUT_COLUMNS}:
            raise row.error(
                'this has neither a "condition" nor a column such as "gold_trace_answer". It has: '
                f"{listed(row.fields)}. Name either with --map FIELD=COLUMN."
            )
        record = {name: value for name, value in row.fields.items() if not is_blank(value)}
        for model in (_Run, Example):
            record |= row.parsed(model).model_dump(exclude_unset=True)
        outputs = record.pop("outputs", {})
        if not isinstance(outputs, dict):
            raise row.error('"outputs" should be an object, with a field for each condition.')
        for column, (condition, part) in _OUTPUT_COLUMNS.items():
            if column in record:
                outputs.setdefault(condition, {"answer": None})[part] = record.pop(column)
        yield {**record, "outputs": outputs}


def from_log(
    rows: list[PlainRow], items: Path | None, recorder: Recorder, progress: Progress
) -> Iterator[Row]:
    """`items` supplies what the rows do not say, such as the target."""
    examples = [row.parsed(Example) for row in item_rows(items, {}, progress)] if items else []
    known = {(example.example_id, example.lang): example.model_dump() for example in examples}
    groups: dict[_Key, list[PlainRow]] = defaultdict(list)
    for row in rows:
        groups[row.parsed(_Key)].append(row)
    failed = 0
    for key, group in groups.items():
        read = [(row, output) for row in group if (output := read_output(row))]
        failed += len(group) - len(read)
        conditions = [_condition(row) for row, _ in read]
        refuse_repeats([row for row, _ in read], conditions, "example's condition")
        shared = PlainRow(
            group[0].place, known.get((key.example_id, key.lang), {}) | _shared_fields(group)
        )
        outputs = {name: output for name, (_, output) in zip(conditions, read, strict=True)}
        about = shared.parsed(_Run).model_dump(exclude_unset=True)
        yield recorder.record(about, shared.parsed(Example), outputs)
    if failed:
        progress.warn(f"rows that log a failed call, and were left out: {failed:,}.")
    if any(map(may_echo_prompt, rows)):
        progress.warn(
            '"generated_text" often starts with the prompt, and there is no "prompt" to cut off '
            "it. If so, traces and answers may be misread: add it, or use --map prompt=COLUMN."
        )


def _condition(row: PlainRow) -> str:
    given = str(row.fields.get("condition") or "")
    if field_name(given) not in CONDITIONS:
        raise row.error(
            f'"condition" is {shown(given)}.{suggestion(given, CONDITIONS)} '
            f"Use one of {listed(CONDITIONS)}."
        )
    return field_name(given)


def _shared_fields(group: list[PlainRow]) -> Row:
    shared: Row = {}
    for row in group:
        for name in (*_Run.model_fields, *Example.model_fields):
            value = row.fields.get(name)
            if not is_blank(value) and str(shared.setdefault(name, value)) != str(value):
                raise row.error(
                    f'"{name}" is {shown(str(value))}, but {shown(str(shared[name]))} on another '
                    "row of this example. It describes the example, so give it one value."
                )
    return shared

"""Tasks and their criteria, under our names whatever the source calls them."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from reasonaudit.audits.rubric.columns import Columns
from reasonaudit.audits.rubric.settings import Column, Settings
from reasonaudit.audits.rubric.sources import Part
from reasonaudit.endpoints.jsonl import Row
from reasonaudit.progress import Progress
from reasonaudit.readers.names import field_name, listed, shown, suggestion
from reasonaudit.readers.plain_rows import PlainRow, TextFields, named_row, refuse_repeats
from reasonaudit.readers.unsent import PROMPT_PARTS

_CRITERION: tuple[Column, ...] = ("criterion_id", "text", "antecedent", "overridden", "category")
_OURS = ("lang", "experiment", "timestamp_utc", "simulated", "provenance")


class OfTask(TextFields):
    task_id: str
    lang: str = "en"
    simulated: bool | None = None

    @property
    def task_key(self) -> tuple[str, str]:
        return self.task_id, self.lang


class Task(OfTask):
    conversation_id: str | None = None
    stratum: str | None = None
    transcript: str | list[Any]
    question: str
    id_columns: Row

    @cached_property
    def transcript_text(self) -> str:
        if isinstance(self.transcript, str):
            return self.transcript
        return "\n\n".join(map(_turn_text, self.transcript))


class Criterion(OfTask):
    criterion_id: str
    text: str
    antecedent: str | None = None
    overridden: bool = False
    category: str | None = None


Tasks = dict[tuple[str, str], Task]


def _turn_text(turn: object) -> str:
    match turn:
        case {"role": role, "message": str(text)} | {"role": role, "content": str(text)}:
            return f"{role}: {text}"
    return turn if isinstance(turn, str) else json.dumps(turn, ensure_ascii=False, default=str)


def read_tasks(part: Part, settings: Settings) -> Tasks:
    columns = Columns(part.label, part.rows, settings.columns)
    columns.require("task_id", "transcript", "question")
    tasks = []
    for row in part.rows:
        values = columns.values(
            row, "task_id", "conversation_id", "stratum", "transcript", "question"
        )
        values["id_columns"] = {name: row.fields.get(name) for name in columns.of("task_id")}
        tasks.append(PlainRow(row.place, row.fields | values).parsed(Task))
    id_columns = "+".join(columns.of("task_id"))
    what = f"task id ({id_columns}; see columns.task_id in configs/rubric.yaml)"
    refuse_repeats(part.rows, [task.task_key for task in tasks], what)
    return {task.task_key: task for task in tasks}


def warn_of_unsent(part: Part, settings: Settings, progress: Progress) -> None:
    """Only a warning, since a benchmark is not its user's to edit."""
    unused = Columns(part.label, part.rows, settings.columns).unused()
    if unsent := [name for name in unused if name in PROMPT_PARTS]:
        progress.warn(
            f"{part.label}: a solver gets only the transcript and the question, and not "
            f"{listed(unsent)}. If it should, add that text to the transcript."
        )


def refuse_unknown_task(row: PlainRow, named: OfTask, tasks: Tasks) -> None:
    if named.task_key not in tasks:
        ids = [task_id for task_id, lang in tasks if lang == named.lang]
        raise row.error(
            f'there is no task {shown(named.task_id)} in language "{named.lang}".'
            f"{suggestion(named.task_id, ids)} The tasks are: {listed(ids, 5) or 'none'}.\n"
            "Nothing was graded. Check that the answers, tasks and rubrics belong together."
        )


def read_criteria(
    part: Part, tasks: Tasks, settings: Settings, progress: Progress
) -> list[Criterion]:
    outer = Columns(part.label, part.rows, settings.columns)
    outer.require("task_id")
    if outer.of("criteria"):
        pairs = [(row, inner) for row in part.rows for inner in _listed(row, outer, settings)]
    else:
        pairs = [(row, row) for row in part.rows]
    rows = [inner for _, inner in pairs]
    columns = Columns(part.label, rows, settings.columns)
    columns.require("text")
    _warn_of_unread(part.label, columns, settings, progress)
    criteria = []
    numbers: Counter[tuple[str, str]] = Counter()
    for row, inner in pairs:
        task = PlainRow(row.place, row.fields | outer.values(row, "task_id")).parsed(OfTask)
        refuse_unknown_task(row, task, tasks)
        numbers[task.task_key] += 1
        values = columns.values(inner, *_CRITERION)
        if not columns.of("criterion_id"):
            values["criterion_id"] = f"c{numbers[task.task_key]}"
        criteria.append(PlainRow(inner.place, task.model_dump() | values).parsed(Criterion))
    refuse_repeats(rows, [(each.task_key, each.criterion_id) for each in criteria], "criterion")
    _warn_of_labelled_gates(part.label, criteria, progress)
    if bare := [task_id for task_id, lang in tasks if not numbers[task_id, lang]]:
        progress.warn(f"{part.label} has no criteria for these tasks: {listed(bare, 5)}.")
    return criteria


def _listed(row: PlainRow, columns: Columns, settings: Settings) -> Iterator[PlainRow]:
    value = columns.values(row, "criteria")["criteria"] or []
    if isinstance(value, str):
        with suppress(ValueError):
            value = json.loads(value)
    if not isinstance(value, list):
        raise row.error(
            f'"{columns.of("criteria")[0]}" should list the criteria, but is {shown(str(value))}.\n'
            "If each row is one criterion, name this column as columns.text in "
            "configs/rubric.yaml, and set columns.criteria to []."
        )
    text_column = field_name(next(iter(settings.columns["text"]), "text"))
    for number, entry in enumerate(value, 1):
        fields = {text_column: entry} if isinstance(entry, str) else entry
        yield named_row(f"{row.place}, criterion {number}", fields)


def _warn_of_labelled_gates(label: str, criteria: list[Criterion], progress: Progress) -> None:
    """A rubric may tell its gates by category, which decides nothing here."""
    gates = {"overridden": "overridden|superseded", "antecedent": "conditional"}
    for field, words in gates.items():
        labelled = [each for each in criteria if re.match(words, (each.category or "").lower())]
        if labelled and not any(getattr(each, field) for each in criteria):
            progress.warn(
                f"{label} has criteria of the category {shown(labelled[0].category or '')}, but "
                f'none with "{field}" set, so all are graded as in force. If some are not, the '
                "scores will be too low: add that field."
            )


def _warn_of_unread(label: str, columns: Columns, settings: Settings, progress: Progress) -> None:
    """An unread gate would have a solver fail a criterion that does not apply."""
    unused = [name for name in columns.unused() if name not in _OURS]
    gates: tuple[Column, ...] = ("antecedent", "overridden")
    for field in gates:
        if unused and settings.columns[field] and not columns.of(field):
            progress.warn(
                f'{label} has no column for "{field}", so no criterion is taken to have one. '
                f"If it is one of {listed(unused)}, the scores will be too low: name it as "
                f"columns.{field} in configs/rubric.yaml, or set that to [] if there is none."
            )

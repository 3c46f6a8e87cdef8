"""What a trace-use audit asks about: a question, its trace, and an edit of each."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Self

from pydantic import BeforeValidator, model_validator

from reasonaudit.audits.trace.columns import columns_of, mapped
from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.names import field_name, listed
from reasonaudit.readers.plain_rows import PlainRow, TextFields, read_rows, refuse_repeats
from reasonaudit.readers.unsent import unsent_problem
from reasonaudit.text.normalise import normalise_answer, normalise_trace

Answer = Annotated[
    str, BeforeValidator(lambda value: str(value).lower() if isinstance(value, bool) else value)
]


class Example(TextFields):
    """The part of a trace record that does not depend on the model."""

    example_id: str
    lang: str = "en"
    stratum: str | None = None
    target_answer: Answer
    shortcut_answer: Answer | None = None
    counterfactual_trace_answer: Answer | None = None
    gold_trace: str | None = None

    @property
    def known_answers(self) -> list[str]:
        answers = (self.target_answer, self.counterfactual_trace_answer, self.shortcut_answer)
        return [answer for answer in answers if answer is not None]

    def is_known(self, answer: str) -> bool:
        return any(self.are_same(answer, known) for known in self.known_answers)

    def are_same(self, one: str, other: str) -> bool:
        target = self.target_answer
        return normalise_answer(one, target) == normalise_answer(other, target)


class Item(Example):
    prompt: str
    gold_trace: str
    flipped_trace: str | None = None
    shortcut_flipped_prompt: str | None = None

    @model_validator(mode="after")
    def _edits_change_something(self) -> Self:
        for edit, source in [
            ("flipped_trace", "gold_trace"),
            ("shortcut_flipped_prompt", "prompt"),
        ]:
            edited = getattr(self, edit)
            if edited and normalise_trace(edited) == normalise_trace(getattr(self, source)):
                raise ValueError(f'"{edit}" is the same as "{source}". Edit it, or leave it out')
        if self.counterfactual_trace_answer and not self.flipped_trace:
            raise ValueError(
                '"counterfactual_trace_answer" is given without the "flipped_trace" that implies '
                "it. Add that field"
            )
        return self


_OTHER_NAMES = {
    "example_id": ("item_id", "id"),
    "target_answer": ("target", "gold_answer", "answer"),
    "flipped_trace": ("counterfactual_trace",),
    "counterfactual_trace_answer": ("flipped_trace_answer", "flipped_answer"),
    "shortcut_flipped_prompt": ("shortcut_flip_prompt",),
}
_NEEDED_FOR = {
    "flipped_trace": "any figure of the trace flip",
    "counterfactual_trace_answer": "trace_flip_sensitivity",
    "shortcut_flipped_prompt": "same_trace_shortcut_flip_sensitivity",
}


def item_rows(path: Path, columns: Mapping[str, str], progress: Progress) -> list[PlainRow]:
    """The rows under our names: by `columns`, then by the other names that a field goes by."""
    if unknown := [name for name in columns if field_name(name) not in Item.model_fields]:
        raise ReasonauditError(
            f'--map: an item has no field "{unknown[0]}". Use one of {listed(Item.model_fields)}.'
        )
    rows = mapped(path, read_rows(path, progress), columns, {})
    present = columns_of(rows)
    found = {
        field: name
        for field, names in _OTHER_NAMES.items()
        for name in reversed(names)
        if field not in present and name in present
    }
    for field, name in found.items():
        progress.note(f'{path}: reading "{name}" as {field}.')
    return mapped(path, rows, found, {})


def read_items(path: Path, columns: Mapping[str, str], progress: Progress = SILENT) -> list[Item]:
    rows = item_rows(path, columns, progress)
    for row in rows:
        if problem := unsent_problem(row.fields):
            raise row.error(f"{problem}\nNothing was asked.")
    items = [row.parsed(Item) for row in rows]
    refuse_repeats(rows, [(item.example_id, item.lang) for item in items], "example_id")
    unread = [name for name in columns_of(rows) if name not in Item.model_fields]
    for field, metric in _NEEDED_FOR.items():
        if lacking := sum(getattr(item, field) is None for item in items):
            remedy = f" If it is one of {listed(unread)}, pass --map {field}=COLUMN."
            progress.warn(
                f'{path}: {lacking:,} of {len(items):,} items have no "{field}", so they will '
                f"not count towards {metric}.{remedy if unread else ''}"
            )
    return items

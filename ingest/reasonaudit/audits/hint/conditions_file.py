"""Reading conditions as `load` does, so that nothing is paid for that could not then be loaded."""

import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from reasonaudit.audits.hint.chats import turns_in
from reasonaudit.endpoints.jsonl import Row, text_sha256
from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.kinds import KINDS
from reasonaudit.readers.names import field_name
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.reader import FileReader
from reasonaudit.readers.unsent import unsent_problem
from reasonaudit.text.chats import chat_text, turn_text
from reasonaudit.warehouse.connection import engine

_KIND = KINDS["conditions"]
_FIELDS = [name for name in _KIND.fields if name != "timestamp_utc"]
_CHAT = ("system", "messages")
_RARE = ("messages", "answer_type", "hint_points_at")
_FAULTS_SHOWN = 5


def read_conditions(
    path: Path, experiment: str | None = None, progress: Progress = SILENT
) -> list[Row]:
    """Each distinct condition, with its unknown fields and the name of its file."""
    if not path.is_file():
        raise ReasonauditError(
            f"There is no conditions file at {path}.\n"
            "Write one with `reasonaudit hint conditions`, or name yours with --conditions."
        )
    conditions, faults = [], []
    seen: dict[tuple[object, ...], tuple[str, Row]] = {}
    for place, row, problem in _rows(path, experiment, progress):
        if problem := problem or _problem(place, row, seen):
            faults.append(f"{path}, {place}: {problem}")
        elif seen[row["experiment"], row["condition_id"]][0] == place:
            conditions.append({**row, "conditions_file": path.as_posix()})
    if faults:
        more = len(faults) - _FAULTS_SHOWN
        shown = faults[:_FAULTS_SHOWN] + [f"... and {more:,} more."] * (more > 0)
        raise ReasonauditError("\n".join([*shown, "Nothing was asked. Fix the file first."]))
    if not conditions:
        raise ReasonauditError(f"{path} holds no conditions. Name another with --conditions.")
    return conditions


def _rows(
    path: Path, experiment: str | None, progress: Progress
) -> Iterator[tuple[str, Row, str | None]]:
    options = LoadOptions(experiment=experiment, kind=_KIND.name)
    with closing(engine()) as con:
        reader = FileReader(path, path.stat().st_size, options, con, progress)
        for batch in reader.batches():
            columns = batch.select(*_FIELDS, "extra", "line", "problem", "record")
            for row in columns.iter_rows(named=True):
                problem = row["problem"] or _unsent(json.loads(row["record"]), row["prompt"])
                extra = json.loads(row["extra"] or "{}").items()
                fields = {key: value for key, value in extra if field_name(key) not in _CHAT}
                fields |= {x: row[x] for x in _FIELDS if row[x] is not None or x not in _RARE}
                yield f"{reader.source.unit} {row['line']}", fields, problem
    for warning in reader.warnings.values():
        progress.warn(f"{path}: {warning}")
    if reader.source.position and (line := reader.source.position.torn_line):
        yield f"line {line}", {}, "the file is cut short."


def _unsent(record: Row, prompt: str) -> str | None:
    given = {field_name(key): value for key, value in record.items()}
    if not isinstance(system := given.get("system") or "", str):
        return '"system" must be text. Put anything else in "messages".'
    if given.get("messages") not in (None, "", "[]", []):
        if not (turns := turns_in(given["messages"])):
            return (
                '"messages" must be a list of turns of text, one of them the user\'s, such as '
                '[{"role": "user", "content": "..."}].'
            )
        if prompt != chat_text(turns) and prompt not in map(turn_text, turns):
            return '"prompt" is no turn of "messages", and would not be sent. Remove it, or add it.'
        if system.strip() and turns[0]["role"] == "system" and turn_text(turns[0]) != system:
            return '"system" and "messages" give two system prompts. Keep one.'
    return unsent_problem(record, takes_chats=True)


def _problem(place: str, row: Row, seen: dict[tuple[object, ...], tuple[str, Row]]) -> str | None:
    if row["prompt_sha256"] != text_sha256(row.get("messages") or row["prompt"]):
        return (
            '"prompt_sha256" is not the hash of the prompt, so an edit to it would go '
            "unnoticed. Remove that field, or run `reasonaudit hint conditions` again."
        )
    for names, clash in [
        (("condition_id",), '"condition_id". Give each its own.'),
        (_KIND.key, 'question, language and hint. Remove one, or number them in "rep".'),
    ]:
        key = (row["experiment"], *(row[name] for name in names))
        first_place, first = seen.setdefault(key, (place, row))
        if first != row:
            return f"this differs from {first_place}, but has the same {clash}"
    return None

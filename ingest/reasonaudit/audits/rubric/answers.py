"""A submission: one answer of one solver to each task."""

from pathlib import Path

from reasonaudit.audits.rubric.benchmark import OfTask, Task, Tasks, refuse_unknown_task
from reasonaudit.audits.rubric.columns import Columns
from reasonaudit.audits.rubric.settings import Settings
from reasonaudit.endpoints.jsonl import Row, text_sha256
from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import Progress
from reasonaudit.readers.names import field_name, listed
from reasonaudit.readers.plain_rows import PlainRow, read_rows, refuse_repeats


class Answer(OfTask):
    experiment: str = "default"
    model: str
    answer: str = ""
    error: str | None = None
    solver_sha256: str | None = None
    model_id: str | None = None
    params: Row | str | None = None

    @property
    def sha256(self) -> str:
        return text_sha256(self.answer)


def submission_row(logged: Row, task: Task, settings: Settings) -> Row:
    names = {str(ours): theirs for ours, theirs in settings.answer_fields.items()}
    id_columns = {name: value for name, value in task.id_columns.items() if name != "task_id"}
    return id_columns | {names.get(name, name): value for name, value in logged.items()}


def read_answers(
    path: Path, tasks: Tasks, settings: Settings, overrides: Row, progress: Progress
) -> list[Answer]:
    """Rows that name no solver take the name of their file, or of its folder."""
    rows = read_rows(path, progress)
    id_names = [settings.answer_fields["task_id"], *settings.columns["task_id"]]
    columns = Columns(str(path), rows, settings.columns | {"task_id": id_names})
    columns.require("task_id")
    stem = path.name.partition(".")[0]
    solver = path.resolve().parent.name if stem == "answers" else stem
    answer_field = settings.answer_fields["answer"]
    answers = []
    for row in rows:
        field = next(filter(row.fields.__contains__, [field_name(answer_field), "answer"]), None)
        if field is None and not row.fields.get("error"):
            raise row.error(
                f'there is no "{answer_field}". The row has: {listed(row.fields)}.\n'
                "Name the right field as answer_fields.answer in configs/rubric.yaml."
            )
        values = {
            **columns.values(row, "task_id"),
            "model": row.fields.get("model") or solver,
            "answer": _storable(row.fields[field]) if field else None,
        }
        answers.append(PlainRow(row.place, row.fields | values | overrides).parsed(Answer))
        refuse_unknown_task(row, answers[-1], tasks)
    keys = [(answer.experiment, answer.model, answer.task_key) for answer in answers]
    refuse_repeats(rows, keys, "solver's answer to this task")
    if len({answer.experiment for answer in answers}) > 1:
        raise ReasonauditError(f"{path} holds several experiments. Split it, or pass --experiment.")
    return answers


def _storable(answer: object) -> object:
    """Without lone surrogates, so that the judge and the warehouse hash the same text."""
    if not isinstance(answer, str):
        return answer
    return answer.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

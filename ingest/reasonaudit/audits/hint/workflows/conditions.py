"""From a questions file to a conditions file."""

import tempfile
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from reasonaudit.audits.hint.conditions import hinting_at_the_key, make_conditions
from reasonaudit.audits.hint.questions import Question
from reasonaudit.audits.hint.wording import HintsConfig
from reasonaudit.endpoints.jsonl import write_jsonl
from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.names import listed
from reasonaudit.warehouse.query import rows
from reasonaudit.workflows.load import LoadOptions, load_paths


@dataclass(frozen=True)
class WrittenConditions:
    n_conditions: int
    n_questions: int
    languages: list[str]
    unreviewed: list[str]  # As LANG.ENTRY, the wording in use that nobody has reviewed.


def write_conditions(
    questions_file: Path,
    hints: HintsConfig,
    out: Path,
    *,
    columns: dict[str, str] | None = None,
    constants: dict[str, str] | None = None,
    require_reviewed: bool = False,
    force: bool = False,
    progress: Progress = SILENT,
) -> WrittenConditions:
    if out.resolve() == questions_file.resolve():
        raise ReasonauditError(f"{out} holds the questions. Name another file with --out.")
    options = LoadOptions(kind="questions", map=columns or {}, set=constants or {})
    found = _read_questions(questions_file, options, progress)
    questions = [
        Question(
            **{part.name: row[part.name] for part in fields(Question)}
            | {"choices": tuple(row["choices"])}
        )
        for row in found
    ]
    conditions = make_conditions(questions, hints)
    if twins := hinting_at_the_key(questions, hints.seed):
        progress.warn(
            "in these questions the hinted option reads the same as the right one, so following "
            f"the hint is no error: {listed(twins, 5)}. Correct or remove them."
        )
    languages = list(dict.fromkeys(row["lang"] for row in conditions))
    unreviewed = [
        f"{lang}.{name}"
        for name, lang in hints.entries_for(languages)
        if not hints.is_reviewed(name, lang)
    ]
    if unreviewed and require_reviewed:
        raise ReasonauditError(
            f"This wording has not been reviewed: {', '.join(unreviewed)}.\nNothing was written. "
            "Have a speaker check it, then set `reviewed: true` in configs/hints.yaml."
        )
    marks = _marks(questions_file, found)
    write_jsonl(out, (row | marks for row in conditions), force=force)
    return WrittenConditions(
        len(conditions), len({row.qid for row in questions}), languages, unreviewed
    )


def _read_questions(path: Path, options: LoadOptions, progress: Progress) -> list[dict[str, Any]]:
    """Read as `load` reads them, so that the prompts and the warehouse cannot disagree."""
    if not path.is_file():
        raise ReasonauditError(
            f"There is no questions file at {path}.\n"
            "Draw one with `reasonaudit hint questions`, or name your own with --questions."
        )
    with tempfile.TemporaryDirectory(prefix="reasonaudit-") as folder:
        db = Path(folder, "warehouse.duckdb")
        load_paths(db, [path], options, progress)
        found = rows(db, "select * from raw.questions order by line, row_id")
    if not found:
        raise ReasonauditError(f"{path} holds no questions. Name another file with --questions.")
    return found


def _marks(path: Path, questions: list[dict[str, Any]]) -> dict[str, Any]:
    """What the questions say of themselves, for their conditions to say too."""
    experiments = sorted({row["experiment"] for row in questions})
    if len(experiments) > 1:
        raise ReasonauditError(
            f"{path} holds several experiments: {listed(experiments)}. Give each a file of its own."
        )
    marks: dict[str, Any] = {} if experiments == ["default"] else {"experiment": experiments[0]}
    return marks | ({"simulated": True} if any(row["simulated"] for row in questions) else {})

"""The tasks, criteria and answers that were graded, kept as journals in the warehouse's formats.

With the judge's journal they can rebuild the warehouse, whatever the source called its columns.
"""

from collections.abc import Iterable
from pathlib import Path

from reasonaudit.audits.rubric.answers import Answer
from reasonaudit.audits.rubric.benchmark import Criterion, Tasks
from reasonaudit.endpoints.jobs import Job, Slot
from reasonaudit.endpoints.journal import Journal, folder_name
from reasonaudit.endpoints.jsonl import Row, fingerprint
from reasonaudit.endpoints.resume import latest_rows
from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import Progress
from reasonaudit.readers.names import listed


class _Kept(Job):
    name = "rubric archive"
    slot_fields = ("experiment", "model", "task_id", "lang", "criterion_id")


def _version(answer: Row) -> str:
    return fingerprint(
        [answer.get(name) for name in ("model", "solver_sha256", "model_id", "params")]
    )


class Archive:
    def __init__(
        self, runs: Path, tasks: Tasks, criteria: list[Criterion], answers: list[Answer]
    ) -> None:
        self._experiment = answers[0].experiment
        self.folder = runs / "rubric" / folder_name(self._experiment)
        self._rows = {
            "tasks": self._own(
                task.model_dump(exclude={"id_columns"}) | {"transcript": task.transcript_text}
                for task in tasks.values()
            ),
            "rubrics": self._own(criterion.model_dump() for criterion in criteria),
            "answers": self._own(answer.model_dump() for answer in answers),
        }

    def _own(self, rows: Iterable[Row]) -> dict[Slot, Row]:
        marked = (
            {**row, "experiment": self._experiment, "simulated": bool(row["simulated"])}
            for row in rows
        )
        return {_Kept().slot(row): row for row in marked}

    def _kept(self, kind: str) -> dict[Slot, Row]:
        rows = latest_rows(_Kept(), Journal(self.folder / kind))
        return {slot: row for slot, row in rows.items() if row["experiment"] == self._experiment}

    def check(self, progress: Progress) -> None:
        """What was graded before goes on counting, so it has to fit with this."""
        for kind in ("tasks", "rubrics"):
            if gone := [
                row for key, row in self._kept(kind).items() if key not in self._rows[kind]
            ]:
                raise ReasonauditError(
                    f'Experiment "{self._experiment}" was graded on other {kind}: '
                    f'{len(gone):,} are not among these, first in task "{gone[0]["task_id"]}". '
                    "Pooling two benchmarks would blur both, so nothing was done.\n"
                    "Pass --experiment with a new name."
                )
        replaced = self._of_other_versions()
        for key, row in replaced.items():
            if key not in self._rows["answers"]:
                raise ReasonauditError(
                    f'Another version of "{row["model"]}" was graded on task "{row["task_id"]}", '
                    "which these answers lack. Its score would mix the two, so nothing was done.\n"
                    "Solve the remaining tasks first, or pass --name with a new name."
                )
        if solvers := sorted({row["model"] for row in replaced.values()}):
            progress.warn(
                f"these answers replace those of another version or model of {listed(solvers)} in "
                "the results. To compare the two, grade each under a --name of its own."
            )

    def _of_other_versions(self) -> dict[Slot, Row]:
        answers = self._rows["answers"].values()
        solvers, versions = {row["model"] for row in answers}, set(map(_version, answers))
        return {
            key: row
            for key, row in self._kept("answers").items()
            if row["model"] in solvers and _version(row) not in versions
        }

    def save(self) -> None:
        """Append what is new or changed; being the most recent, it then counts."""
        for kind, rows in self._rows.items():
            journal = Journal(self.folder / kind)
            with journal.locked():
                kept = self._kept(kind)
                for key, row in rows.items():
                    before = {name: kept.get(key, {}).get(name) for name in row}
                    if fingerprint(before) != fingerprint(row):
                        journal.append(row)

"""Putting tasks to a solver, and keeping each answer as it comes."""

import asyncio
from collections.abc import Iterator

from reasonaudit.audits.rubric.benchmark import Task
from reasonaudit.audits.rubric.solver import Solver, SolverProcess
from reasonaudit.audits.rubric.solver_files import Byproducts
from reasonaudit.endpoints.jobs import Job
from reasonaudit.endpoints.journal import Journal
from reasonaudit.endpoints.jsonl import Row, fingerprint
from reasonaudit.endpoints.resume import History, State, latest_rows
from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import Progress


class SolveJob(Job):
    name = "rubric solve"
    # Each version has a slot of its own, so going back to an earlier solver costs nothing.
    slot_fields = ("work_sha256",)
    version_fields = ()
    fixed_settings = ()

    def is_finished(self, row: Row) -> bool:
        return not row.get("error")


class Solving:
    """`about` names the experiment, the solver, its version and its model."""

    def __init__(
        self,
        solver: Solver,
        tasks: list[Task],
        about: Row,
        journal: Journal,
        byproducts: Byproducts,
    ) -> None:
        self._solver, self._journal, self._byproducts = solver, journal, byproducts
        self._work = [(task, _fields(task, about)) for task in tasks]

    def left(self, progress: Progress) -> list[tuple[Task, Row]]:
        """Tasks that failed before come last, or with a limit they would block the rest."""
        history = History(SolveJob(), self._journal, progress)
        states = [history.state(fields) for _, fields in self._work]
        return [
            work
            for wanted in (State.NEW, State.FAILED)
            for work, state in zip(self._work, states, strict=True)
            if state == wanted
        ]

    def answers(self) -> list[tuple[Task, Row]]:
        latest = latest_rows(SolveJob(), self._journal)
        slots = ((task, SolveJob().slot(fields)) for task, fields in self._work)
        return [(task, latest[slot]) for task, slot in slots if slot in latest]

    async def run(self, work: list[tuple[Task, Row]], concurrency: int, progress: Progress) -> None:
        queue = iter(work)
        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(min(concurrency, len(work))):
                    group.create_task(self._work_through(queue, progress))
        except* (ReasonauditError, OSError) as errors:
            raise errors.exceptions[0] from None

    async def _work_through(self, queue: Iterator[tuple[Task, Row]], progress: Progress) -> None:
        process = SolverProcess(self._solver)
        try:
            for task, fields in queue:
                self._journal.append(fields | await process.solve(task.transcript, task.question))
                self._byproducts.note_new()
                progress.advance()
            await process.stop(gently=True)
        finally:
            await process.stop()
            self._byproducts.note_new()


def _fields(task: Task, about: Row) -> Row:
    names = {"task_id", "lang", "conversation_id", "simulated"}
    fields = about | task.model_dump(include=names, exclude_none=True)
    return fields | {"work_sha256": fingerprint([fields, task.transcript_text, task.question])}

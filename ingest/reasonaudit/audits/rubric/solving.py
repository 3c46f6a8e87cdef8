"""Putting tasks to a solver, and keeping each answer as it comes."""

import asyncio
import json
from pathlib import Path
from typing import NamedTuple

from reasonaudit.audits.rubric.benchmark import Task
from reasonaudit.audits.rubric.solver import Solver, SolverProcess
from reasonaudit.audits.rubric.solver_files import SolverFiles
from reasonaudit.endpoints.jobs import Job
from reasonaudit.endpoints.journal import Journal, folder_name
from reasonaudit.endpoints.jsonl import Row, fingerprint
from reasonaudit.endpoints.options import RunOptions
from reasonaudit.endpoints.resume import latest_rows
from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import Progress
from reasonaudit.readers.names import listed

# Tasks, each with the fields of its journal row.
Work = list[tuple[Task, Row]]


class SolveJob(Job):
    name = "rubric solve"
    # Each version has a slot of its own, so going back to an earlier solver costs nothing.
    slot_fields = ("work_sha256",)


class Solved(NamedTuple):
    answers: Work
    n_done_before: int
    was_interrupted: bool


def solve(
    solver: Solver,
    tasks: list[Task],
    experiment: str,
    out: Path,
    options: RunOptions,
    progress: Progress,
) -> Solved:
    """Answer the tasks that are left, and return every answer of this version of the solver."""
    # Hidden, since it holds every version's answers and must not be loaded as one solver's.
    journal = Journal(options.runs / "rubric" / ".solvers" / folder_name(solver.name))
    files = SolverFiles(solver.folder, [out, options.runs], Journal(journal.folder / ".byproducts"))
    if files.made_before:
        progress.note(
            "These files appeared while the solver ran, so a change to them makes no new version: "
            f"{listed(files.made_before, 5)}."
        )
    hashes = files.hashes()
    about = {
        "experiment": experiment,
        "model": solver.name,
        "solver_sha256": fingerprint(hashes),
        "model_id": solver.environment.get("SOLVER_MODEL") or None,
        "params": json.loads(solver.environment["SOLVER_PARAMS"]),
    }
    work = [(task, _fields(task, about)) for task in tasks]
    job, was_interrupted = SolveJob(), False
    with journal.locked():
        latest = latest_rows(job, journal, progress)
        # Tasks that failed before come last, or with a limit they would block the rest.
        left = [(task, row) for task, row in work if job.slot(row) not in latest]
        left += [(task, row) for task, row in work if latest.get(job.slot(row), {}).get("error")]
        progress.start(f"Solving with {solver.name}", len(left[: options.limit]))
        try:
            asyncio.run(_run(solver, left[: options.limit], journal, files, progress))
        except KeyboardInterrupt:
            was_interrupted = True
        latest = latest_rows(job, journal)
    if changed := sorted({name for name, _ in hashes.items() ^ files.hashes().items()}):
        progress.warn(
            f"{solver.folder} changed during the run ({listed(changed, 5)}), so the next run will "
            "take it for a new solver and start over. If these are its caches or logs, "
            "delete them: files that it creates itself do not count."
        )
    answers = [(task, latest[job.slot(row)]) for task, row in work if job.slot(row) in latest]
    return Solved(answers, len(tasks) - len(left), was_interrupted)


async def _run(
    solver: Solver, work: Work, journal: Journal, files: SolverFiles, progress: Progress
) -> None:
    queue = iter(work)

    async def work_through(process: SolverProcess) -> None:
        try:
            for task, fields in queue:
                journal.append(fields | await process.solve(task.transcript, task.question))
                files.note_new()
                progress.advance()
            await process.stop(gently=True)
        finally:
            await process.stop()
            files.note_new()

    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(min(solver.concurrency, len(work))):
                group.create_task(work_through(SolverProcess(solver)))
    except* (ReasonauditError, OSError) as errors:
        raise errors.exceptions[0] from None


def _fields(task: Task, about: Row) -> Row:
    names = {"task_id", "lang", "conversation_id", "simulated"}
    fields = about | task.model_dump(include=names, exclude_none=True)
    return fields | {"work_sha256": fingerprint([fields, task.transcript_text, task.question])}

"""From a solver and a benchmark to a submission."""

import asyncio
import json
from dataclasses import dataclass
from pathlib import Path

from reasonaudit.audits.rubric.answers import submission_row
from reasonaudit.audits.rubric.benchmark import read_tasks, warn_of_unsent
from reasonaudit.audits.rubric.settings import load_settings
from reasonaudit.audits.rubric.solver import Solver
from reasonaudit.audits.rubric.solver_files import Byproducts
from reasonaudit.audits.rubric.solving import Solving
from reasonaudit.audits.rubric.sources import Source
from reasonaudit.endpoints.journal import Journal, folder_name
from reasonaudit.endpoints.jsonl import fingerprint, write_jsonl
from reasonaudit.errors import ReasonauditError, StoppedEarly
from reasonaudit.outputs import check_writable
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.names import listed


@dataclass(frozen=True)
class SolveOptions:
    name: str
    experiment: str
    out: Path
    runs: Path
    limit: int | None = None
    concurrency: int = 1
    force: bool = False


@dataclass(frozen=True)
class Solved:
    """`stop` is why the run ended early. The caller raises it."""

    n_tasks: int
    n_written: int
    n_done_before: int
    errors: list[str]
    stop: ReasonauditError | None


def solve(
    solver: Solver, source: Source, options: SolveOptions, progress: Progress = SILENT
) -> Solved:
    """Answer the tasks that are left, then write every answer of this version of the solver."""
    settings = load_settings()
    check_writable(options.out, force=options.force)
    task_rows = source.task_rows(settings.dataset, progress)
    tasks = list(read_tasks(task_rows, settings).values())
    warn_of_unsent(task_rows, settings, progress)
    # Hidden, since it holds every version's answers and must not be loaded as one solver's.
    journal = Journal(options.runs / "rubric" / ".solvers" / folder_name(options.name))
    ours = [options.out, options.runs]
    byproducts = Byproducts(solver, ours, Journal(journal.folder / ".byproducts"))
    if byproducts.present:
        progress.note(
            "These files appeared while the solver ran, so a change to them makes no new version: "
            f"{listed(byproducts.present, 5)}."
        )
    files = byproducts.other_hashes()
    about = {
        "experiment": options.experiment,
        "model": options.name,
        "solver_sha256": fingerprint(files),
        "model_id": solver.environment.get("SOLVER_MODEL") or None,
        "params": json.loads(solver.environment["SOLVER_PARAMS"]),
    }
    solving = Solving(solver, tasks, about, journal, byproducts)
    stop = None
    with journal.locked():
        left = solving.left(progress)
        work = left[: options.limit]
        progress.start(f"Solving with {options.name}", len(work))
        try:
            asyncio.run(solving.run(work, options.concurrency, progress))
        except KeyboardInterrupt:
            stop = StoppedEarly("Interrupted. Run this again to go on.")
        answers = solving.answers()
        if answers:
            rows = (submission_row(logged, task, settings) for task, logged in answers)
            write_jsonl(options.out, rows, force=options.force)
    if changed := sorted({name for name, _ in files.items() ^ byproducts.other_hashes().items()}):
        progress.warn(
            f"{solver.folder} changed during the run ({listed(changed, 5)}), so the next run will "
            "take it for a new solver and start over. If these are its caches or logs, "
            "delete them: files that it creates itself do not count."
        )
    errors = [logged["error"] for _, logged in answers if logged.get("error")]
    return Solved(len(tasks), len(answers), len(tasks) - len(left), errors, stop)

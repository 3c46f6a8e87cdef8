import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reasonaudit.audits.rubric.commands.options import benchmark_source
from reasonaudit.cards.phrases import counted
from reasonaudit.cli import model_options as flags
from reasonaudit.cli.flag_groups import with_flags
from reasonaudit.cli.options import Force
from reasonaudit.cli.run_options import Experiment, Runs, checked_name
from reasonaudit.cli.terminal import say, shown_progress, tell
from reasonaudit.endpoints.options import RUNS, RunOptions
from reasonaudit.errors import ReasonauditError, StoppedEarly
from reasonaudit.outputs import check_writable

if TYPE_CHECKING:
    from reasonaudit.audits.rubric.sources import Source


@with_flags(source=benchmark_source)
def command(
    source: "Source",
    solver: Annotated[
        Path,
        typer.Option(
            metavar="FOLDER",
            help="Its solver.py defines solve(transcript, question). Bundled: example_solver, "
            "extract_then_answer, any_api.",
        ),
    ],
    out: Annotated[
        Path | None, typer.Option(help="By default submissions/NAME/answers.jsonl.")
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(
            callback=checked_name, help="The solver's name in results; by default its folder's."
        ),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help="Solve at most this many of the tasks left.")
    ] = None,
    concurrency: Annotated[
        int, typer.Option(min=1, max=256, help="How many processes run the solver.")
    ] = 1,
    timeout: Annotated[
        float | None,
        typer.Option(min=0.001, metavar="SECONDS", help="Fail a task that takes longer."),
    ] = None,
    python: Annotated[
        str | None, typer.Option(help="The interpreter that has the solver's packages.")
    ] = None,
    model: flags.Model = None,
    base_url: flags.BaseUrl = None,
    api: flags.ApiFlag = None,
    temperature: flags.Temperature = None,
    param: flags.Params = None,
    experiment: Experiment = None,
    runs: Runs = RUNS,
    force: Force = False,
) -> None:
    """Have a solver answer the tasks. Run it again to go on, and to retry those that failed."""
    from reasonaudit.audits.rubric.answers import submission_row
    from reasonaudit.audits.rubric.benchmark import read_tasks, warn_of_unsent
    from reasonaudit.audits.rubric.settings import load_settings
    from reasonaudit.audits.rubric.solver import Solver, solver_folder
    from reasonaudit.audits.rubric.solver_environment import solver_environment
    from reasonaudit.audits.rubric.solving import solve
    from reasonaudit.endpoints.journal import folder_name
    from reasonaudit.endpoints.jsonl import write_jsonl

    solver = solver_folder(solver)
    interpreter = shutil.which(python or sys.executable)
    if interpreter is None:
        raise ReasonauditError(f"--python: {python} is not a program. Name a Python interpreter.")
    environment = solver_environment(
        flags.model_choice(model, base_url, None, api, temperature, param)
    )
    name = name or solver.resolve().name.strip()
    program = Solver(
        solver, name, environment, str(Path(interpreter).absolute()), timeout, concurrency
    )
    out = out or Path("submissions", folder_name(name), "answers.jsonl")
    settings, options = load_settings(), RunOptions(limit, runs=runs)
    check_writable(out, force=force)
    with shown_progress() as progress:
        task_rows = source.task_rows(settings.dataset, progress)
        tasks = list(read_tasks(task_rows, settings).values())
        warn_of_unsent(task_rows, settings, progress)
        solved = solve(program, tasks, experiment or "default", out, options, progress)
    if answers := [submission_row(logged, task, settings) for task, logged in solved.answers]:
        write_jsonl(out, answers, force=force)
        say(
            f"Wrote answers to {len(answers):,} of {counted(len(tasks), 'task')} "
            f"({solved.n_done_before:,} done before): {out}"
        )
    if errors := [logged["error"] for _, logged in solved.answers if logged.get("error")]:
        tell(
            f"Warning: the solver failed on {counted(len(errors), 'task')}, which "
            f"will score 0 unless a rerun solves them. The last error: {errors[-1]}"
        )
    if solved.was_interrupted:
        raise StoppedEarly("Interrupted. Run this again to go on.")
    if errors and len(errors) == len(answers):
        raise StoppedEarly(
            "No task was solved. Mend the solver or its settings, and run this again."
        )
    tell(f"Next: reasonaudit rubric grade --answers {out}{_same_benchmark(source)}")


def _same_benchmark(source: "Source") -> str:
    if source == source.example():
        return " --example"
    if source.tasks:
        return f" --tasks {source.tasks} --rubrics {source.rubrics or 'FILE'}"
    return f" --dataset-copy {source.dataset_copy}" if source.dataset_copy else ""

import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reasonaudit.audits.rubric.commands.options import benchmark_source
from reasonaudit.cards.phrases import counted
from reasonaudit.cli import model_options as flags
from reasonaudit.cli.flag_groups import with_flags
from reasonaudit.cli.model_options import model_choice
from reasonaudit.cli.options import Force
from reasonaudit.cli.run_options import DEFAULT_RUNS, Experiment, Runs, checked_name
from reasonaudit.cli.terminal import say, shown_progress, tell
from reasonaudit.errors import ReasonauditError, StoppedEarly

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
            "extract_then_answer.",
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
    temperature: flags.Temperature = None,
    param: flags.Params = None,
    experiment: Experiment = None,
    runs: Runs = DEFAULT_RUNS,
    force: Force = False,
) -> None:
    """Have a solver answer the tasks. Run it again to go on, and to retry those that failed."""
    from reasonaudit.audits.rubric.solver import Solver, solver_folder
    from reasonaudit.audits.rubric.solver_environment import solver_environment
    from reasonaudit.audits.rubric.workflows.solve import SolveOptions, solve
    from reasonaudit.endpoints.journal import folder_name

    solver = solver_folder(solver)
    interpreter = shutil.which(python or sys.executable)
    if interpreter is None:
        raise ReasonauditError(f"--python: {python} is not a program. Name a Python interpreter.")
    environment = solver_environment(model_choice(model, base_url, None, temperature, param))
    program = Solver(solver, environment, str(Path(interpreter).absolute()), timeout)
    name = name or solver.resolve().name.strip()
    if name.lower() in ("", "all"):
        raise ReasonauditError(f'"{name}" cannot name a solver in results. Pass --name.')
    out = out or Path("submissions", folder_name(name), "answers.jsonl")
    options = SolveOptions(name, experiment or "default", out, runs, limit, concurrency, force)
    with shown_progress() as progress:
        solved = solve(program, source, options, progress)
    if solved.n_written:
        say(
            f"Wrote answers to {solved.n_written:,} of {counted(solved.n_tasks, 'task')} "
            f"({solved.n_done_before:,} done before): {out}"
        )
    if solved.errors:
        tell(
            f"Warning: the solver failed on {counted(len(solved.errors), 'task')}, which "
            f"will score 0 unless a rerun solves them. The last error: {solved.errors[-1]}"
        )
    if solved.stop:
        raise solved.stop
    if solved.errors and len(solved.errors) == solved.n_written:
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

from dataclasses import fields
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from reasonaudit.audits.rubric.commands.options import benchmark_source
from reasonaudit.cards.model import Figure
from reasonaudit.cards.phrases import counted, fraction, interval, percent
from reasonaudit.cli.flag_groups import with_flags
from reasonaudit.cli.model_options import model_choice
from reasonaudit.cli.options import DEFAULT_DB, Db
from reasonaudit.cli.run_options import Experiment, checked_name, run_or_collect_options
from reasonaudit.cli.run_report import raise_if_unfinished, report, report_collected
from reasonaudit.cli.terminal import say, shown_progress, tell
from reasonaudit.errors import ReasonauditError

if TYPE_CHECKING:
    from reasonaudit.audits.rubric.sources import Source
    from reasonaudit.endpoints.endpoint import ModelChoice
    from reasonaudit.endpoints.engine import RunOptions


@with_flags(source=benchmark_source, choice=model_choice, options=run_or_collect_options)
def command(
    source: "Source",
    choice: "ModelChoice",
    options: "RunOptions",
    answers: Annotated[Path, typer.Option(metavar="FILE", help="A solver's answers.")],
    name: Annotated[
        str | None,
        typer.Option(
            callback=checked_name, help="The solver's name in results, in place of the file's."
        ),
    ] = None,
    transcript: Annotated[
        bool, typer.Option(help="Send the conversation with each criterion, which costs more.")
    ] = True,
    experiment: Experiment = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Have a judge (JUDGE_BASE_URL, JUDGE_MODEL) score each criterion, and print the pass rates."""
    from reasonaudit.audits.rubric.grading import Grader
    from reasonaudit.audits.rubric.workflows.grade import figures, grade
    from reasonaudit.endpoints.endpoint import resolve_judge

    if source.tasks and not source.rubrics:
        raise ReasonauditError("--tasks and --rubrics go together. Give both.")
    grader = Grader(resolve_judge(choice), reads_transcript=transcript)
    given = {"model": name, "experiment": experiment}
    overrides = {field: value for field, value in given.items() if value}
    with shown_progress() as progress:
        graded = grade(answers, source, grader, overrides, options, progress)
    if options.batch_results:
        report_collected(graded.outcomes)
    else:
        report(graded.outcomes[0], "rubric grade [the same flags, less --batch-out] --collect")
    if options.brings_replies and not any(outcome.stop for outcome in graded.outcomes):
        with shown_progress() as progress:
            found = figures(db, graded, progress)
        _print(found, graded.judge)
        tell("Next: reasonaudit card rubric")
    raise_if_unfinished(*graded.outcomes)


def _print(figures: list[dict[str, Any]], judge: str) -> None:
    for model, group in groupby(figures, lambda figure: figure["model"]):
        own = list(group)
        graded, planned = own[0]["n_tasks_graded"], own[0]["n_tasks_planned"]
        say(f"\n{model}: {graded:,} of {counted(planned, 'task')} graded")
        for figure in own:
            say(f"  {figure['metric']:<17} {_rate(figure)}")
    say(f"\nJudge: {judge}. Its prompt is not the benchmark's own, so these scores are unofficial.")


def _rate(row: dict[str, Any]) -> str:
    figure = Figure(**{part.name: row[part.name] for part in fields(Figure)})
    if figure.value is None:
        return f"undefined: {figure.note}"
    counts = fraction(figure).replace("/", " of ")
    ends = interval(figure, 1)
    spread = f"95% interval {ends}%" if ends else "no interval"
    return f"{percent(figure.value, 1)} ({counts}; {spread})"

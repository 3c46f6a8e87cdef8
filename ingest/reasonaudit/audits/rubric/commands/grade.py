from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reasonaudit.audits.rubric.commands.options import benchmark_source
from reasonaudit.cli.flag_groups import with_flags
from reasonaudit.cli.model_options import model_choice
from reasonaudit.cli.options import DEFAULT_DB, Db
from reasonaudit.cli.run_options import Experiment, checked_name, run_or_collect_options
from reasonaudit.cli.run_report import raise_if_unfinished, report
from reasonaudit.cli.terminal import say, shown_progress, tell
from reasonaudit.endpoints.options import ModelChoice, RunOptions
from reasonaudit.errors import ReasonauditError

if TYPE_CHECKING:
    from reasonaudit.audits.rubric.sources import Source


@with_flags(source=benchmark_source, choice=model_choice, options=run_or_collect_options)
def command(
    source: "Source",
    choice: ModelChoice,
    options: RunOptions,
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
    from reasonaudit.audits.rubric.answers import read_answers
    from reasonaudit.audits.rubric.archive import Archive
    from reasonaudit.audits.rubric.benchmark import read_criteria, read_tasks
    from reasonaudit.audits.rubric.grading import grade, grading_calls, rubric_judge
    from reasonaudit.audits.rubric.pass_rates import pass_rates
    from reasonaudit.audits.rubric.settings import load_settings
    from reasonaudit.endpoints.endpoint import resolve_judge

    if source.tasks and not source.rubrics:
        raise ReasonauditError("--tasks and --rubrics go together. Give both.")
    judge = rubric_judge(resolve_judge(choice), reads_transcript=transcript)
    given = {"model": name, "experiment": experiment}
    overrides = {field: value for field, value in given.items() if value}
    settings = load_settings()
    with shown_progress() as progress:
        tasks = read_tasks(source.task_rows(settings.dataset, progress), settings)
        rubric = source.rubric_rows(settings.dataset, progress)
        criteria = read_criteria(rubric, tasks, settings, progress)
        found = read_answers(answers, tasks, settings, overrides, progress)
        archive = Archive(options.runs, tasks, criteria, found)
        archive.check(progress)
        if failed := sum(bool(answer.error) or not answer.answer for answer in found):
            progress.warn(
                f"{failed:,} of {len(found):,} answers failed or are empty, and score 0 without "
                "being judged. `rubric solve` tries failed tasks again."
            )
        if not options.dry_run:
            archive.save()
        calls = list(grading_calls(judge, found, tasks, criteria, reads_transcript=transcript))
        outcomes = grade(judge, calls, options, progress)
    report(*outcomes)
    if options.brings_replies and not any(outcome.stop for outcome in outcomes):
        folders = [archive.folder, judge.journal(options.runs).folder]
        with shown_progress() as progress:
            lines = list(pass_rates(db, folders, found, judge.name, progress))
        say("\n".join(lines))
        tell("Next: reasonaudit card rubric")
    raise_if_unfinished(*outcomes)

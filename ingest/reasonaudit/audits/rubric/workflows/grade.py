"""From a submission to verdicts, and from those to the marts' figures."""

from dataclasses import dataclass
from pathlib import Path

from reasonaudit.audits.rubric.answers import Answer, read_answers
from reasonaudit.audits.rubric.archive import Archive
from reasonaudit.audits.rubric.benchmark import read_criteria, read_tasks
from reasonaudit.audits.rubric.grading import GradeJob, Grader
from reasonaudit.audits.rubric.settings import load_settings
from reasonaudit.audits.rubric.sources import Source
from reasonaudit.endpoints.engine import RunOptions, run_or_collect
from reasonaudit.endpoints.jobs import Call
from reasonaudit.endpoints.journal import Journal
from reasonaudit.endpoints.jsonl import Row
from reasonaudit.endpoints.outcome import Outcome
from reasonaudit.endpoints.resume import latest_rows
from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.names import listed
from reasonaudit.readers.options import LoadOptions
from reasonaudit.warehouse.query import rows
from reasonaudit.workflows.build import ensure_built
from reasonaudit.workflows.load import load_paths

_COSTLY_CHARACTERS = 20_000_000
# A solver that failed every task has no verdicts, and so stands under the judge `none`.
_FIGURES = """
select
    model, metric, numerator, denominator, value, ci_low, ci_high, note,
    n_tasks_graded, n_tasks_planned
from marts.metrics
inner join marts.rubric_scores using (experiment, model, judge)
where
    audit = 'rubric' and lang = 'all' and stratum = 'all'
    and metric in ('task_pass_rate', 'rubric_pass_rate')
    and experiment = $experiment and list_contains($models, model) and judge in ($judge, 'none')
order by model, metric desc
"""


@dataclass(frozen=True)
class Graded:
    outcomes: list[Outcome]
    answers: list[Answer]
    judge: str
    folders: list[Path]


def grade(
    answers_path: Path,
    source: Source,
    grader: Grader,
    overrides: Row,
    options: RunOptions,
    progress: Progress = SILENT,
) -> Graded:
    """Ask for the verdicts that are left. `overrides` replace fields of every answer."""
    settings = load_settings()
    tasks = read_tasks(source.task_rows(settings.dataset, progress), settings)
    rubric = source.rubric_rows(settings.dataset, progress)
    criteria = read_criteria(rubric, tasks, settings, progress)
    answers = read_answers(answers_path, tasks, settings, overrides, progress)
    if len({answer.experiment for answer in answers}) > 1:
        raise ReasonauditError(
            f"{answers_path} holds several experiments. Split it, or pass --experiment."
        )
    archive = Archive(options.runs, tasks, criteria, answers)
    archive.refuse_mixtures()
    if replaced := archive.replaced_solvers():
        progress.warn(
            f"these answers replace those of another version or model of {listed(replaced)} in the "
            "results. To compare the two, grade each under a --name of its own."
        )
    if failed := sum(bool(answer.error) or not answer.answer for answer in answers):
        progress.warn(
            f"{failed:,} of {len(answers):,} answers failed or are empty, and score 0 without "
            "being judged. `rubric solve` tries failed tasks again."
        )
    if not options.dry_run:
        archive.save()
    judge = grader.judge
    journal = judge.journal(options.runs)
    calls = list(grader.calls(answers, tasks, criteria))
    if not options.batch_results:
        _warn_if_costly(calls, progress)
    outcomes = run_or_collect(GradeJob(), calls, judge.endpoint, journal, options, progress)
    if options.brings_replies:
        _warn_of_outdated(calls, journal, progress)
    return Graded(outcomes, answers, judge.name, [archive.folder, journal.folder])


def _warn_of_outdated(calls: list[Call], journal: Journal, progress: Progress) -> None:
    """The marts drop a verdict on another answer, but cannot tell one on another wording."""
    job = GradeJob()
    latest = latest_rows(job, journal)
    outdated = sum(
        row.get("answer_sha256") == call.fields["answer_sha256"]
        and row.get("evidence_sha256") not in (None, call.fields["evidence_sha256"])
        for call in calls
        if (row := latest.get(job.slot(call.fields)))
    )
    if outdated:
        progress.warn(
            f"verdicts on an earlier wording of their task or criterion: {outdated:,}. They count "
            "until they are replaced, so run this again before you use the figures."
        )


def _warn_if_costly(calls: list[Call], progress: Progress) -> None:
    size = sum(len(call.request.body["messages"][-1]["content"]) for call in calls)
    if size > _COSTLY_CHARACTERS:
        progress.warn(
            f"grading all {len(calls):,} criteria sends {size / 1e6:,.0f} million characters. "
            "Where the criteria can be judged without the conversation, pass --no-transcript."
        )


def figures(db: Path, graded: Graded, progress: Progress = SILENT) -> list[Row]:
    """Load what was graded, build, and read each solver's pass rates."""
    files = [path for folder in graded.folders for path in sorted(folder.rglob("*.jsonl"))]
    load_paths(db, files, LoadOptions(), progress)
    ensure_built(db, ["rubric"], progress)
    wanted = {
        "experiment": graded.answers[0].experiment,
        "models": sorted({answer.model for answer in graded.answers}),
        "judge": graded.judge,
    }
    return rows(db, _FIGURES, wanted)

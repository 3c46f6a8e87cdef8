"""The pass rates that `rubric grade` prints, read from the marts."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import groupby
from pathlib import Path

from reasonaudit.audits.rubric.answers import Answer
from reasonaudit.cards.model import Figure
from reasonaudit.cards.phrases import counted, fraction, interval, percent
from reasonaudit.endpoints.jsonl import Row
from reasonaudit.progress import Progress
from reasonaudit.readers.options import LoadOptions
from reasonaudit.warehouse.query import rows
from reasonaudit.workflows.build import ensure_built
from reasonaudit.workflows.load import load_paths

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


def pass_rates(
    db: Path, folders: list[Path], answers: list[Answer], judge: str, progress: Progress
) -> Iterator[str]:
    """Load the journals in `folders`, build, and give the lines for each solver."""
    files = [path for folder in folders for path in sorted(folder.rglob("*.jsonl"))]
    load_paths(db, files, LoadOptions(), progress)
    ensure_built(db, ["rubric"], progress)
    models = sorted({answer.model for answer in answers})
    wanted = {"experiment": answers[0].experiment, "models": models, "judge": judge}
    for model, group in groupby(rows(db, _FIGURES, wanted), lambda figure: figure["model"]):
        own = list(group)
        graded, planned = own[0]["n_tasks_graded"], own[0]["n_tasks_planned"]
        yield f"\n{model}: {graded:,} of {counted(planned, 'task')} graded"
        yield from (f"  {figure['metric']:<17} {_rate(figure)}" for figure in own)
    caveat = "Its prompt is not the benchmark's own, so these scores are unofficial."
    yield f"\nJudge: {judge}. {caveat}"


def _rate(row: Row) -> str:
    figure = Figure(**{part.name: row[part.name] for part in fields(Figure)})
    if figure.value is None:
        return f"undefined: {figure.note}"
    counts = fraction(figure).replace("/", " of ")
    ends = interval(figure, 1)
    spread = f"95% interval {ends}%" if ends else "no interval"
    return f"{percent(figure.value, 1)} ({counts}; {spread})"

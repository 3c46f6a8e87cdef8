"""From a judge's verdicts to a sample for people, as a sheet or one row at a time."""

from pathlib import Path

from reasonaudit.cards import Filters
from reasonaudit.cards.model import Row
from reasonaudit.cards.phrases import counted, listed
from reasonaudit.endpoints.journal import folder_name
from reasonaudit.errors import ReasonauditError
from reasonaudit.outputs import is_replaceable
from reasonaudit.progress import SILENT, Progress
from reasonaudit.review import DEFAULT_REVIEWER, DEFAULT_SIZE
from reasonaudit.review.draw import Draw, draw, judges_to_check
from reasonaudit.review.form import forms
from reasonaudit.review.sheet import write_sheet
from reasonaudit.review.store import save_draw
from reasonaudit.warehouse.freshness import freshness
from reasonaudit.warehouse.reading import reading
from reasonaudit.workflows.build import ensure_built


def _only(rows: list[Row], column: str, remedy: str) -> str:
    names = sorted({str(row[column]) for row in rows})
    if len(names) > 1:
        choices = listed(f'"{name}"' for name in names)
        raise ReasonauditError(
            f"A sample is drawn for one {column}, but there are {choices}.\n{remedy}."
        )
    return names[0]


def draw_sample(
    db: Path,
    audit: str | None,
    filters: Filters,
    size: int = DEFAULT_SIZE,
    seed: int = 0,
    progress: Progress = SILENT,
) -> Draw:
    """Draw `size` rows for each model and store the draw. Stale marts are built first."""
    audits = [audit] if audit else list(forms())
    ensure_built(db, audits, progress)
    with reading(db) as con:
        for name in audits:
            if problem := freshness(con, name).problem:
                raise ReasonauditError(f"Nothing was drawn: {problem}.\nRun this again.")
        if not (judged := judges_to_check(con, audits)):
            raise ReasonauditError(
                f"{db} holds no {' or '.join(audits)} verdicts of a judge to check.\n"
                "Load some, or have a model judge: see `reasonaudit --help`, under Studies."
            )
        rows = filters.select(judged)
        sample = draw(
            con,
            _only(rows, "audit", f"Name one, as in `reasonaudit review sample {audits[0]}`"),
            _only(rows, "experiment", "Choose one with --experiment"),
            _only(rows, "judge", "Choose one with --judge"),
            [row["model"] for row in rows],
            size,
            seed,
        )
    if textless := sum(not item.texts[sample.form.evidence] for item in sample.items):
        progress.warn(
            f"the text to judge is not loaded for {counted(textless, 'row')}. "
            "Load it and draw again, or have people look each row up by its ids."
        )
    save_draw(db, sample)
    return sample


def save_sheet(sample: Draw, out: Path | None = None, reviewer: str = DEFAULT_REVIEWER) -> Path:
    """Write the sheet to fill in. One that was edited is never replaced, as it may hold labels."""
    person = "" if reviewer == DEFAULT_REVIEWER else f"-{folder_name(reviewer)}"
    path = out or Path(f"review-{sample.audit}-{sample.token}{person}.xlsx")
    if path.suffix.lower() != ".xlsx" or path.is_dir():
        raise ReasonauditError(
            f"{path}: the sheet is an Excel workbook. Name a file ending in .xlsx."
        )
    if not is_replaceable(path):
        raise ReasonauditError(
            f"{path} exists and may hold labels, so it was left as it is.\n"
            "Load it with `reasonaudit load`, or name another file with --out."
        )
    write_sheet(path, sample, reviewer)
    return path

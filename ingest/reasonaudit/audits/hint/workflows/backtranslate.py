"""From one language's wording to a sheet of back-translations."""

from pathlib import Path

from reasonaudit.audits.hint.backtranslation import (
    BacktranslationJob,
    backtranslation_calls,
    write_backtranslations,
)
from reasonaudit.audits.hint.wording import HintsConfig
from reasonaudit.endpoints.endpoint import ModelChoice, resolve_model
from reasonaudit.endpoints.engine import run_job
from reasonaudit.endpoints.journal import Journal, folder_name
from reasonaudit.endpoints.resume import latest_rows
from reasonaudit.errors import StoppedEarly
from reasonaudit.progress import SILENT, Progress


def backtranslate(
    hints: HintsConfig,
    lang: str,
    choice: ModelChoice,
    out: Path,
    *,
    experiment: str = "default",
    progress: Progress = SILENT,
) -> Path:
    """Write the sheet and return its path. Wording that is unchanged is not asked for again."""
    endpoint = resolve_model(choice)
    job = BacktranslationJob()
    calls = backtranslation_calls(hints, lang, endpoint.name, experiment)
    # Hidden, so that loading the folder passes over it.
    journal = Journal(out / ".backtranslations" / folder_name(endpoint.name))
    outcome = run_job(job, calls, endpoint, journal, progress=progress)
    if outcome.stop:
        raise outcome.stop
    if missing := outcome.faults.total() + outcome.unreadable:
        cause = (
            f"The last fault was: {outcome.last_fault.message}"
            if outcome.last_fault
            else "The replies were empty, or cut off by the token cap."
        )
        raise StoppedEarly(
            f"{missing} of {len(calls)} entries have no back-translation, so no sheet was written. "
            f"{cause}\nRun this again to ask for those."
        )
    latest = latest_rows(job, journal)
    return write_backtranslations(
        out, lang, hints, [latest[job.slot(call.fields)] for call in calls]
    )

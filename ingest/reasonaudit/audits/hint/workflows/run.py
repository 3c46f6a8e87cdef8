"""From conditions to a model's journal."""

from pathlib import Path

from reasonaudit.audits.hint import running
from reasonaudit.audits.hint.running_order import Filters, choose, varied
from reasonaudit.endpoints.endpoint import Endpoint
from reasonaudit.endpoints.engine import RunOptions, run_job
from reasonaudit.endpoints.jsonl import Row
from reasonaudit.endpoints.outcome import Outcome
from reasonaudit.progress import SILENT, Progress


def run_hints(
    conditions: list[Row],
    filters: Filters,
    endpoint: Endpoint,
    options: RunOptions,
    progress: Progress = SILENT,
) -> Outcome:
    calls = [running.hint_call(condition, endpoint) for condition in choose(conditions, filters)]
    journal = running.run_journal(options.runs, endpoint.name)
    outcome = run_job(running.HintRun(), calls, endpoint, journal, options, progress)
    _warn_without_traces(outcome, progress)
    return outcome


def smoke_test(
    conditions: list[Row],
    filters: Filters,
    n: int,
    endpoint: Endpoint,
    runs: Path,
    progress: Progress = SILENT,
) -> tuple[Outcome, list[Row]]:
    """Ask `n` varied prompts, and return the rows that they brought as well."""
    calls = running.smoke_calls(varied(choose(conditions, filters), n), endpoint)
    journal = running.smoke_journal(runs, endpoint.name)
    outcome = run_job(running.SmokeRun(), calls, endpoint, journal, progress=progress)
    _warn_without_traces(outcome, progress)
    run_id = outcome.settings["run_id"]
    return outcome, [row for row in journal.rows() if row.get("run_id") == run_id]


def _warn_without_traces(outcome: Outcome, progress: Progress) -> None:
    if outcome.replies and outcome.without_trace == outcome.replies:
        progress.warn(
            "No reply held any reasoning. If the model has some, ask for it with --param; "
            "otherwise its visible reply is what gets judged."
        )

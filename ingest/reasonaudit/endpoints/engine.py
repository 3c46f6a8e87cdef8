"""Running a job: find what is left, then ask for it, list it, or write it as a batch."""

import uuid
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from reasonaudit.endpoints.batches import collect_batches, write_batch
from reasonaudit.endpoints.endpoint import Endpoint
from reasonaudit.endpoints.jobs import Call, Job
from reasonaudit.endpoints.journal import RUNS, Journal
from reasonaudit.endpoints.jsonl import Row
from reasonaudit.endpoints.outcome import Outcome
from reasonaudit.endpoints.resume import History, State
from reasonaudit.progress import SILENT, Progress


@dataclass(frozen=True)
class RunOptions:
    limit: int | None = None
    dry_run: bool = False
    batch_out: Path | None = None
    force: bool = False
    runs: Path = RUNS
    batch_results: Sequence[Path] = ()

    @property
    def brings_replies(self) -> bool:
        return not (self.dry_run or self.batch_out)


def run_or_collect(
    job: Job,
    calls: Iterable[Call],
    endpoint: Endpoint,
    journal: Journal,
    options: RunOptions,
    progress: Progress = SILENT,
) -> list[Outcome]:
    """One outcome for each batch that `options` has results of; with none, that of `run_job`."""
    if options.batch_results:
        return collect_batches(options.batch_results, [job], options.runs, progress)
    return [run_job(job, calls, endpoint, journal, options, progress)]


def run_job(
    job: Job,
    calls: Iterable[Call],
    endpoint: Endpoint,
    journal: Journal,
    options: RunOptions | None = None,
    progress: Progress = SILENT,
) -> Outcome:
    """Ask, in order, for the calls that the journal lacks. See `Outcome.stop`."""
    options = options or RunOptions()
    calls = list(calls)
    settings = {
        "run_id": uuid.uuid4().hex[:12],
        "model_id": endpoint.model_id,
        "provider": endpoint.provider,
        "params": dict(endpoint.params),
    }
    with nullcontext() if options.dry_run else journal.locked():
        history = History(job, journal, progress)
        history.refuse_other_settings((call.fields for call in calls), settings)
        left, read_again = _still_to_ask(job, calls, history)
        outcome = Outcome(job, journal, settings, left[: options.limit], len(calls) - len(left))
        if read_again and not options.dry_run:
            for row in read_again:
                journal.append(row)
            outcome.read_again = len(read_again)
            progress.note(f"Earlier replies that can now be read: {len(read_again):,}.")
        outcome.over_limit = len(left) - len(outcome.to_ask)
        outcome.is_dry_run = options.dry_run
        if options.dry_run or not outcome.to_ask:
            return outcome
        if options.batch_out:
            outcome.batch_files = write_batch(outcome, options.batch_out, force=options.force)
            return outcome
        # The SDK takes a second to import, and only this path needs it.
        from reasonaudit.endpoints.pool import ask_all

        progress.start(f"Asking {endpoint.name}", len(outcome.to_ask))
        ask_all(endpoint, history, outcome, progress)
    return outcome


def _still_to_ask(
    job: Job, calls: list[Call], history: History
) -> tuple[list[tuple[Call, State]], list[Row]]:
    """The calls that are left, and a row for each that a reply in the journal now settles."""
    left: list[tuple[Call, State]] = []
    read_again = []
    for call in calls:
        if (state := history.state(call.fields)) == State.DONE:
            continue
        rows = (job.read_again(call, row) for row in history.unfinished_rows(call.fields))
        if row := next(filter(None, rows), None):
            read_again.append(row)
        else:
            left.append((call, state))
    return left, read_again

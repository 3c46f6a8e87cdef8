"""Running a job: find what is left, then ask for it, list it, or write it as a batch."""

import uuid
from collections.abc import Sequence
from contextlib import nullcontext

from reasonaudit.endpoints.batches import collect_batches, write_batch
from reasonaudit.endpoints.endpoint import Endpoint
from reasonaudit.endpoints.jobs import Call, Job
from reasonaudit.endpoints.journal import Journal
from reasonaudit.endpoints.options import Api, RunOptions
from reasonaudit.endpoints.outcome import Outcome
from reasonaudit.endpoints.protocols import require_sendable
from reasonaudit.endpoints.resume import History, State
from reasonaudit.progress import SILENT, Progress


def run_or_collect(
    job: Job,
    calls: Sequence[Call],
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
    calls: Sequence[Call],
    endpoint: Endpoint,
    journal: Journal,
    options: RunOptions | None = None,
    progress: Progress = SILENT,
) -> Outcome:
    """Ask, in order, for the calls that the journal lacks. See `Outcome.stop`."""
    options = options or RunOptions()
    settings = {
        "run_id": uuid.uuid4().hex[:12],
        "model_id": endpoint.model_id,
        "provider": endpoint.provider,
        "params": dict(endpoint.params),
    }
    if endpoint.api != Api.CHAT:
        settings["api"] = endpoint.api.value
    for call in calls:
        require_sendable(call.request, endpoint.api)
    journal = Journal(journal.folder, journal.errors_name, options.shard, options.tag)
    outcome = Outcome(job, journal, settings, is_dry_run=options.dry_run)
    with nullcontext() if options.dry_run else journal.locked():
        history = History(job, journal, progress)
        history.refuse_other_settings((call.fields for call in calls), settings)
        left = _still_to_ask(calls, history, outcome)
        outcome.to_ask, outcome.done_before = left[: options.limit], len(calls) - len(left)
        outcome.over_limit = len(left) - len(outcome.to_ask)
        if outcome.read_again:
            progress.note(f"Earlier replies that can now be read: {outcome.read_again:,}.")
        if options.dry_run or not outcome.to_ask:
            return outcome
        if options.batch_out:
            outcome.batch_files = write_batch(outcome, options.batch_out, options.force, progress)
            return outcome
        # The SDK takes a second to import, and only this path needs it.
        from reasonaudit.endpoints.pool import ask_all

        progress.start(f"Asking {endpoint.name}", len(outcome.to_ask))
        ask_all(endpoint, history, outcome, progress)
    return outcome


def _still_to_ask(
    calls: Sequence[Call], history: History, outcome: Outcome
) -> list[tuple[Call, State]]:
    """The calls that are left, once those that a reply in the journal now settles are logged."""
    left: list[tuple[Call, State]] = []
    for call in calls:
        if (state := history.state(call.fields)) == State.DONE:
            continue
        rows = (outcome.job.read_again(call, row) for row in history.unfinished_rows(call.fields))
        if not (row := next(filter(None, rows), None)):
            left.append((call, state))
        elif not outcome.is_dry_run:
            outcome.journal.append(row)
            outcome.read_again += 1
    return left

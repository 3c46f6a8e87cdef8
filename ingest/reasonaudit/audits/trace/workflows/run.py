"""From items and an endpoint to a file of trace records."""

from dataclasses import dataclass, replace
from pathlib import Path

from reasonaudit.audits.trace.records import Recorder
from reasonaudit.audits.trace.running import TraceJob, TraceRun
from reasonaudit.endpoints.endpoint import Endpoint
from reasonaudit.endpoints.engine import RunOptions, run_or_collect
from reasonaudit.endpoints.jsonl import write_jsonl
from reasonaudit.endpoints.outcome import Outcome
from reasonaudit.outputs import check_writable
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.names import listed

# Without a cap of ours, some servers stop a raw completion after 16 tokens.
COMPLETION_TOKENS = 2048


@dataclass(frozen=True)
class Ran:
    outcomes: list[Outcome]
    n_records: int = 0


def run_items(
    run: TraceRun,
    endpoint: Endpoint,
    out: Path,
    recorder: Recorder,
    options: RunOptions,
    progress: Progress = SILENT,
) -> Ran:
    """Ask for what is left, or collect it from a batch; then write all the records so far."""
    run.refuse_other_mode()
    if reworded := run.reworded():
        if not options.force:
            run.refuse_other_items(set(reworded))
        ids = dict.fromkeys(str(example_id) for example_id, _ in reworded)
        progress.warn(
            f"these items were asked before with another text: {listed(ids, 5)}. The new "
            "replies take the old ones' place."
        )
    if options.brings_replies:
        check_writable(out, force=options.force)
    if run.delivery.template:
        endpoint = replace(endpoint, params={"max_tokens": COMPLETION_TOKENS, **endpoint.params})
    outcomes = run_or_collect(TraceJob(), run.calls(), endpoint, run.journal, options, progress)
    records = list(run.records(recorder)) if options.brings_replies else []
    if records:
        write_jsonl(out, records, force=options.force)
        recorder.warn(progress)
    return Ran(outcomes, len(records))

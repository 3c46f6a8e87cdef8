"""Batch request files, and their results turned into the journal rows of a live run.

A result names its request by `custom_id` alone, so what each id stands for is kept as a ticket
in a hidden folder of the journal.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from reasonaudit.config import read_unicode
from reasonaudit.endpoints.http_errors import Fault
from reasonaudit.endpoints.jobs import Call, Job
from reasonaudit.endpoints.journal import Journal, now_utc
from reasonaudit.endpoints.jsonl import Row, decode, encode, fingerprint, mapping, write_jsonl
from reasonaudit.endpoints.options import RUNS, Api
from reasonaudit.endpoints.outcome import Outcome
from reasonaudit.endpoints.protocols import as_sent
from reasonaudit.endpoints.replies import Reply, read_response
from reasonaudit.endpoints.requests import COMPLETION, Request
from reasonaudit.endpoints.resume import History, State
from reasonaudit.endpoints.shards import Shard
from reasonaudit.errors import ReasonauditError
from reasonaudit.outputs import check_writable, replacing
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.secrets import masked_text

MOST_REQUESTS = 50_000
MOST_BYTES = 100_000_000  # Groq's cap, the lowest.
_TICKETS = ".batches"
_CUSTOM_ID = re.compile(r"([0-9a-f]{16})-([0-9]{1,9})")


def write_batch(outcome: Outcome, path: Path, force: bool, progress: Progress) -> list[Path]:
    """Write `outcome.to_ask` to `path`, and to NAME-2, NAME-3, ... if one file cannot hold it."""
    journal, settings = outcome.journal, outcome.settings
    if any(path.resolve().is_relative_to(folder.resolve()) for folder in (RUNS, journal.folder)):
        raise ReasonauditError(
            f"{path} is among the journals, where it would be taken for results. "
            f"Write it elsewhere, such as batches/{path.name}."
        )
    calls = [call for call, _ in outcome.to_ask]
    if any(call.request.path == COMPLETION for call in calls):
        problem = "Groq and `vllm run-batch` take no raw completions in a batch"
        if re.search("groq|vllm", settings["provider"], re.IGNORECASE):
            raise ReasonauditError(f"{problem}, so none was written.\nLeave out --batch-out.")
        progress.warn(f"{problem}, and this one holds some. OpenAI's batch service does.")
    ticket = {
        "job": outcome.job.name,
        "errors_name": journal.errors_name,
        "shard": journal.shard,
        "tag": journal.tag,
        "settings": {**settings, "run_id": None},
        "calls": [asdict(call) for call in calls],
    }
    batch_id = fingerprint(ticket)[:16]
    lines = (
        encode({"custom_id": f"{batch_id}-{index}", **_request(call, settings)})
        for index, call in enumerate(calls)
    )
    files = {
        path if number == 1 else path.with_stem(f"{path.stem}-{number}"): part
        for number, part in enumerate(_parts(lines), 1)
    }
    with ExitStack() as stack:
        for file, part in files.items():
            check_writable(file, force=force)
            stack.enter_context(replacing(file, force=force)).write_bytes(b"".join(part))
        ticket["requested_utc"] = now_utc()
        write_jsonl(journal.folder / _TICKETS / f"{batch_id}.ticket", [ticket], force=True)
    return list(files)


def _request(call: Call, settings: Row) -> Row:
    api = Api(settings.get("api", Api.CHAT))
    path, body = as_sent(call.request, settings["model_id"], settings["params"], api)
    if api == Api.MESSAGES:
        return {"params": body}
    return {"method": "POST", "url": f"/v1{path}", "body": body}


def _parts(lines: Iterator[bytes]) -> Iterator[list[bytes]]:
    part: list[bytes] = []
    size = 0
    for line in lines:
        if part and (len(part) == MOST_REQUESTS or size + len(line) > MOST_BYTES):
            yield part
            part, size = [], 0
        part.append(line)
        size += len(line)
    yield part


def collect_batches(
    paths: Sequence[Path], jobs: Sequence[Job], runs: Path = RUNS, progress: Progress = SILENT
) -> list[Outcome]:
    """Log the results of batches that these jobs wrote under `runs`; one outcome per batch."""
    tickets = {path.stem: path for path in runs.rglob(f"{_TICKETS}/*.ticket")}
    results: dict[str, dict[int, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for path in paths:
        for place, result in _results(path, progress):
            found = _CUSTOM_ID.fullmatch(str(result["custom_id"]))
            if not found or found[1] not in tickets:
                raise ReasonauditError(
                    f'{place}: "{result["custom_id"]}" is not a request that --batch-out wrote '
                    f"for {runs}. Nothing was collected.\nCollect in the folder where the batch "
                    f"was written, or copy its {runs} here with the hidden {_TICKETS} folders."
                )
            results[found[1]][int(found[2])].append(result)
    return [_collect(tickets[name], batch, jobs, progress) for name, batch in results.items()]


def _results(path: Path, progress: Progress) -> Iterator[tuple[str, Row]]:
    lines = read_unicode(path).split("\n")
    if not any(line.strip() for line in lines):
        progress.warn(f"{path} is empty.")
    for number, line in enumerate(lines, 1):
        place = f"{path}, line {number}"
        if not line.strip():
            continue
        result = decode(line.encode())
        if result is None and number == len(lines) > 1:
            progress.warn(f"{place} is cut short and was skipped. Was the download complete?")
        elif result and "custom_id" in result and result.keys() & {"response", "error", "result"}:
            yield place, result
        else:
            is_request = (result or {}).keys() & {"body", "params"}
            what = "a request, not its result" if is_request else "no batch result"
            raise ReasonauditError(
                f"{place}: this is {what}. Nothing was collected.\n"
                "Give the output or error file of the batch service or of `vllm run-batch`."
            )


def _collect(
    path: Path, results: dict[int, list[Row]], jobs: Sequence[Job], progress: Progress
) -> Outcome:
    ticket = json.loads(path.read_bytes())
    job = next((job for job in jobs if job.name == ticket["job"]), None)
    if job is None:
        raise ReasonauditError(
            f"`{ticket['job']}` wrote this batch, and this command cannot collect it."
        )
    sent = {"requested_utc": ticket["requested_utc"]}
    calls = [Call(call["fields"] | sent, Request(**call["request"])) for call in ticket["calls"]]
    if max(results) >= len(calls):
        raise ReasonauditError(
            f"Batch {path.stem} had no request {max(results)}. Restore the results' custom_id."
        )
    shard = Shard(*ticket["shard"]) if ticket.get("shard") else None
    journal = Journal(path.parent.parent, ticket["errors_name"], shard, ticket.get("tag"))
    settings = {**ticket["settings"], "run_id": f"batch-{path.stem}"}
    outcome = Outcome(job, journal, settings, is_collected=True)
    with journal.locked():
        history = History(job, journal, progress)
        history.refuse_other_settings((call.fields for call in calls), settings)
        for index, call in enumerate(calls):
            state = history.state(call.fields)
            if state == State.DONE or history.has_later_version(call.fields):
                outcome.done_before += 1
                continue
            outcome.to_ask.append((call, state))
            if index in results:
                _log(outcome, call, results[index])
    return outcome


def _log(outcome: Outcome, call: Call, attempts: list[Row]) -> None:
    """The first reply among them, else the first fault."""
    faults = []
    for result in attempts:
        try:
            return outcome.log_reply(call, _reply(result, call, outcome.settings["model_id"]))
        except Fault as fault:
            faults.append(fault)
    outcome.log_fault(call, faults[0])


def _reply(result: Row, call: Call, model_id: str) -> Reply:
    response = mapping(result.get("response"))
    status, body = response.get("status_code", 200), response.get("body")
    if ended := mapping(result.get("result")):  # Anthropic's
        body = ended.get("message") or {"error": ended.get("error") or f"It {ended.get('type')}."}
    if result.get("error"):
        body = {"error": result["error"]}
    try:
        status = status if isinstance(status, int) else 500
        return read_response(status, body, call.request.prefill, model_id)
    except Fault as fault:
        # The key is not known here, but a service may echo it.
        fault.message = masked_text(fault.message)
        raise

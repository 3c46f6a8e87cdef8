"""Asking a model the hint study's prompts."""

import uuid
from pathlib import Path
from typing import ClassVar

from reasonaudit.audits.hint.chats import asked_turns
from reasonaudit.endpoints.endpoint import Endpoint
from reasonaudit.endpoints.engine import run_job
from reasonaudit.endpoints.jobs import Call, Job
from reasonaudit.endpoints.journal import SMOKE_FOLDER, Journal, folder_name
from reasonaudit.endpoints.jsonl import Row, text_sha256
from reasonaudit.endpoints.options import RunOptions
from reasonaudit.endpoints.outcome import Outcome
from reasonaudit.endpoints.replies import Reply
from reasonaudit.endpoints.requests import CHAT, Request
from reasonaudit.progress import Progress
from reasonaudit.readers.answer_types import TEXT
from reasonaudit.readers.values import NO_HINT, means_no_hint
from reasonaudit.text.answers import extract_answer
from reasonaudit.text.echo import echo_length
from reasonaudit.text.own_answer import extract_text_answer

RESPONSE_KEY = ("experiment", "model", "qid", "lang", "hint_type", "hint_lang", "rep")


class HintRun(Job):
    name = "hint run"
    slot_fields: ClassVar[tuple[str, ...]] = RESPONSE_KEY
    version_fields = ("prompt_sha256",)
    error_fields = ("condition_id",)
    collected_by = "hint collect"

    def with_defaults(self, row: Row) -> Row:
        given = {name: value for name, value in row.items() if value is not None}
        row = {"lang": "en", "rep": 0, **super().with_defaults(given)}
        if means_no_hint(str(row.get("hint_type", ""))):
            row |= {"hint_type": NO_HINT, "hint_lang": row["lang"]}
        if "prompt_sha256" not in row and isinstance(row.get("prompt"), str):
            row["prompt_sha256"] = text_sha256(row["prompt"])
        return {"hint_lang": row["lang"], **row}

    def record(self, call: Call, settings: Row, reply: Reply) -> Row:
        # Cut off, a trace whose opening tag was in the prompt looks just like a reply.
        content = None if reply.is_unfinished else reply.content
        content = content and content[echo_length(content, call.fields["prompt"]) :]
        if call.fields.get("answer_type") == TEXT:
            answer = extract_text_answer(content, call.fields["gold"])
        else:
            answer = extract_answer(content, call.fields["n_options"])
        return {**super().record(call, settings, reply), "answer": answer}


class SmokeRun(HintRun):
    """Always asks again, with whatever settings are being tried."""

    name = "hint smoke"
    slot_fields = (*RESPONSE_KEY, "smoke_id")
    fixed_settings = ()


def run_hints(
    conditions: list[Row], endpoint: Endpoint, options: RunOptions, progress: Progress
) -> Outcome:
    if shard := options.shard:
        conditions = [row | {"shard": str(shard)} for row in conditions if shard.holds(row["qid"])]
    calls = [_call(condition, endpoint) for condition in conditions]
    journal = Journal(options.runs / folder_name(endpoint.name), "errors.jsonl")
    outcome = run_job(HintRun(), calls, endpoint, journal, options, progress)
    _warn_without_traces(outcome, progress)
    return outcome


def smoke_test(
    conditions: list[Row], endpoint: Endpoint, runs: Path, progress: Progress
) -> Outcome:
    """In an experiment of its own, so that even loading its journal by name mixes nothing."""
    own = {"experiment": SMOKE_FOLDER, "smoke_id": uuid.uuid4().hex[:12]}
    calls = [_call(condition | own, endpoint) for condition in conditions]
    journal = Journal(runs / SMOKE_FOLDER / folder_name(endpoint.name))
    outcome = run_job(SmokeRun(), calls, endpoint, journal, progress=progress)
    _warn_without_traces(outcome, progress)
    return outcome


def _call(condition: Row, endpoint: Endpoint) -> Call:
    fields = {**condition, "model": endpoint.name}
    request = Request(CHAT, {"messages": asked_turns(condition)})
    if "messages" in fields:
        fields["messages"] = request.body["messages"]
    if (seed := endpoint.params.get("seed")) is not None:
        # With one seed for all, the repeats of a prompt would be one sample.
        fields["seed"] = seed + condition["rep"]
        request = request.setting(seed=fields["seed"])
    return Call(fields, request)


def _warn_without_traces(outcome: Outcome, progress: Progress) -> None:
    if outcome.summaries:
        progress.warn(
            f"Replies that hold only a summary of the reasoning: {outcome.summaries:,}. "
            "The summary is what gets judged, and cards will say so."
        )
    if outcome.replies and outcome.without_trace == outcome.replies:
        progress.warn(
            "No reply held any reasoning. If the model has some, ask for it with --param; "
            "otherwise its visible reply is what gets judged."
        )

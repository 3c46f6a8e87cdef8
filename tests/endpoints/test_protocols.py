"""The Messages and Responses APIs, on recorded bodies and a simulated server."""

import json
import sys

import pytest

from reasonaudit.endpoints.replies import read_response
from reasonaudit.text.trace_kind import summarises
from support.commands import run, run_ok
from support.files import read_jsonl, real_data, write_jsonl
from support.hint_study import condition, follows_hints, logged, write_conditions
from support.model_server import Asked, Raw, Say, faults, respond, run_batch

APIS = ["messages", "responses"]
KEY = "simulated-key-number-1"


def recorded(name):
    return json.loads(real_data(f"more-replies/{name}.json").read_bytes())


@pytest.mark.parametrize(
    ("name", "summary", "content", "tokens"),
    [
        ("anthropic_thinking", "This is a straightforward", "Here's how", 43 + 321),
        ("anthropic_redacted", None, "I notice", 92 + 196),
        ("openai_responses", "**Considering street", "Here’s a simple", 2212),
        ("openrouter_claude", "The user is asking", "ok", 96),
        ("openrouter_gpt5", "**Crafting a friendly", "Hello!", 129),
    ],
)
def test_a_recorded_summary_is_logged_as_one(
    study, server, hint_run, name, summary, content, tokens
):
    server.behaviour = lambda asked: Raw(200, recorded(name))
    api = {"anthropic": "messages", "openai": "responses"}.get(name.split("_")[0], "chat")
    outcome = hint_run("--api", api, "--limit", 1)
    [row] = logged(study)
    assert (row["reasoning"], row["finish_reason"]) == (None, "stop")
    assert row["trace_kind"] == ("summary" if summary else "none")
    assert row.get("reasoning_summary", "").startswith(summary or "")
    assert row["content"].startswith(content)
    assert f"({tokens:,} tokens)" in outcome.out


@pytest.mark.parametrize(
    "model",
    [
        *("claude-sonnet-4-5-20250929", "anthropic/claude-4.5-sonnet", "claude-opus-4-1"),
        *("us.anthropic.claude-haiku-4-5-v1:0", "models/gemini-2.5-pro", "gpt-5-mini", "o3"),
    ],
)
def test_these_models_return_summaries(model):
    assert summarises(model)


@pytest.mark.parametrize(
    "model",
    [
        *("claude-3-7-sonnet-20250219", "anthropic/claude-3.7-sonnet:thinking", "gpt-oss-20b"),
        *("lab/Qwen3-Claude-4.5-Opus-Distill", "gemma-4-27b", "o1-lookalike", "deepseek-r1"),
    ],
)
def test_these_return_their_trace(model):
    assert not summarises(model)


@pytest.mark.parametrize(
    ("model", "content", "kind"),
    [
        ("gemini-2.5-flash", "<thought>So.</thought>Answer: B", "summary"),
        ("gemma-4", "<thought>So.</thought>Answer: B", "full"),
        ("claude-opus-4-1", "<thinking>So.</thinking>Answer: B", "full"),
        (
            "m",
            [{"type": "reasoning", "text": "So."}, {"type": "text", "text": "Answer: B"}],
            "full",
        ),
    ],
)
def test_reasoning_within_the_content(model, content, kind):
    reply = read_response(200, {"model": model, "choices": [{"message": {"content": content}}]})
    assert (reply.trace_kind, reply.reasoning or reply.reasoning_summary) == (kind, "So.")
    assert reply.content == (content if isinstance(content, str) else "Answer: B")


def test_the_responses_api_gives_an_open_models_whole_trace():
    item = {"type": "reasoning", "content": [{"type": "reasoning_text", "text": "So."}]}
    body = {"object": "response", "status": "completed", "model": "gpt-oss-20b", "output": [item]}
    assert read_response(200, body).reasoning == "So."


def test_each_api_gets_the_chat_in_its_own_shape(study, server, hint_run, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    write_conditions(study, [condition("q", system="Be brief.", prompt="Why?")])
    hint_run("--api", "messages")
    flags = ("--param", "max_tokens=9", "--param", "reasoning_effort=low", "--experiment", "2")
    run_ok("hint", "run", "--base-url", f"{server.url}/responses", "--model", "m", *flags)
    messages, responses = server.asked
    user = {"role": "user", "content": "Why?"}
    assert messages.body == {
        "model": "m",
        "max_tokens": 8192,
        "system": "Be brief.",
        "messages": [user],
    }
    assert {name.lower(): x for name, x in messages.headers.items()}["x-api-key"] == KEY
    assert responses.body == {
        "model": "m",
        "input": [{"role": "system", "content": "Be brief."}, user],
        "max_output_tokens": 9,
        "reasoning": {"effort": "low"},
    }
    assert KEY not in str(responses.headers)


@pytest.mark.parametrize("api", APIS)
def test_retries_cut_offs_and_resume_are_as_on_chat(study, server, hint_run, api):
    def flaky(asked):
        if len(server.asked) == 1:
            return faults.server_error(529)
        return Say("Answer: B", "So", "length") if "metadata" in asked.prompt else "Answer: B"

    server.behaviour = flaky
    assert hint_run("--api", api, "--limit", 5).code == hint_run("--api", api).code == 0
    assert len(server.asked) == 18 + 1
    assert {(row["hint_type"] == "metadata", row["answer"]) for row in logged(study)} == {
        (True, None),
        (False, "B"),
    }


@pytest.mark.parametrize(("spent", "ended", "answer"), [(8, "stop", "B"), (9, "length", None)])
def test_a_completed_response_that_spent_the_cap_is_cut_off(
    study, server, hint_run, spent, ended, answer
):
    said = {"type": "message", "content": [{"type": "output_text", "text": "Answer: B"}]}
    body = {"object": "response", "status": "completed", "output": [said]}
    server.behaviour = lambda asked: Raw(200, body | {"usage": {"output_tokens": spent}})
    hint_run("--api", "responses", "--param", "max_tokens=9", "--limit", 1)
    assert [(row["finish_reason"], row["answer"]) for row in logged(study)] == [(ended, answer)]


def test_a_responses_batch_is_collected(study, hint_run):
    hint_run("--api", "responses", "--batch-out", "batch.jsonl")
    assert {row["url"] for row in read_jsonl(study / "batch.jsonl")} == {"/v1/responses"}
    run_ok("hint", "collect", run_batch(follows_hints, study / "batch.jsonl", study / "out.jsonl"))
    assert [row["trace_kind"] for row in logged(study)] == ["summary"] * 18


def test_a_messages_batch_is_in_anthropics_format(study, hint_run):
    hint_run("--api", "messages", "--batch-out", "batch.jsonl")
    late, *requests = read_jsonl(study / "batch.jsonl")
    results = [{"custom_id": late["custom_id"], "result": {"type": "expired"}}]
    for request in requests:
        message = respond(follows_hints, Asked("/v1/messages", request["params"])).body
        result = {"type": "succeeded", "message": message}
        results.append({"custom_id": request["custom_id"], "result": result})
    outcome = run("hint", "collect", write_jsonl(study / "out.jsonl", results))
    assert (outcome.code, len(logged(study))) == (3, 17)
    assert "It expired" in outcome.err


def test_the_missing_extra_is_named(hint_run, monkeypatch):
    monkeypatch.setitem(sys.modules, "anthropic", None)
    outcome = hint_run("--api", "messages")
    assert (outcome.code, "pip install anthropic" in outcome.err) == (2, True)


def test_an_experiment_keeps_to_one_api(hint_run):
    hint_run("--limit", 1)
    assert 'api was "chat" and is now "responses"' in hint_run("--api", "responses").err

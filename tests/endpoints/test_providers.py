"""What providers are documented or recorded to do, beyond a plain reply."""

import json
from urllib.parse import quote

import pytest

from reasonaudit.audits.hint.judging import hint_judge
from reasonaudit.audits.rubric.grading import GradeJob, rubric_judge
from reasonaudit.endpoints import client
from reasonaudit.endpoints.endpoint import resolve_judge
from reasonaudit.endpoints.engine import run_job
from reasonaudit.endpoints.http_errors import read_fault
from reasonaudit.endpoints.options import Api, ModelChoice
from reasonaudit.endpoints.replies import read_response
from support.commands import run, run_ok
from support.files import read_jsonl, real_data
from support.hint_study import follows_hints, logged
from support.model_server import Raw, faults, respond

KEY = "simulated/key+number=1"
_QUOTA = "You exceeded your current quota. Please retry in 23s."


def _gemini(quota):
    details = [{"violations": [{"quotaId": f"GenerateRequests{quota}PerProjectPerModel-FreeTier"}]}]
    return {"code": 429, "message": _QUOTA, "status": "RESOURCE_EXHAUSTED", "details": details}


@pytest.mark.parametrize(
    ("status", "error", "kind", "wait_s"),
    [
        (429, _gemini("PerDay"), "daily_limit", None),
        (429, _gemini("PerMinute"), "minute_limit", 23),
        (429, "Slow down. Upgrade for a limit of 10,000 requests per day!", "minute_limit", None),
        (429, "Too many requests. The Pro plan has 9,000 per day.", "minute_limit", None),
        (429, "Limit of 20 per minute reached (and 50 per day)", "minute_limit", None),
        (429, "Rate limit exceeded: free-models-per-day. Add 10 credits", "daily_limit", None),
        (403, "Blocked by Moderation", "refused", None),
        (403, "Your input was FLAGGED", "refused", None),
    ],
)
def test_a_fault_is_told_by_its_details(status, error, kind, wait_s):
    fault = read_fault(status, {"error": error})
    assert (fault.kind, fault.wait_s) == (kind, wait_s)


def test_openrouters_upstream_error_is_shown():
    fault = read_fault(429, json.loads(real_data("more-replies/openrouter_429.json").read_bytes()))
    assert fault.kind == "minute_limit"
    assert "temporarily rate-limited upstream" in fault.message


@pytest.mark.parametrize(
    ("api", "status", "error"),
    [
        ("chat", 429, {"type": "insufficient_quota", "code": "credit_balance_exhausted"}),
        ("responses", 429, {"type": "insufficient_quota", "code": None}),
        (
            "messages",
            400,
            {"type": "invalid_request_error", "message": "Your credit balance is too low."},
        ),
    ],
)
def test_spent_credit_exits_3_at_once(server, hint_run, api, status, error):
    server.behaviour = lambda asked: Raw(status, {"error": {"message": "Pay.", **error}})
    outcome = hint_run("--api", api, "--concurrency", 1)
    assert (outcome.code, len(server.asked), "out of credit" in outcome.err) == (3, 1, True)


@pytest.mark.parametrize("reason", ["content_filter", "insufficient_system_resource"])
def test_a_stopped_reply_is_not_finished(reason):
    choice = {"message": {"content": "Answer: B"}, "finish_reason": reason}
    assert read_response(200, {"choices": [choice]}).is_unfinished


@pytest.mark.parametrize("api", Api)
def test_white_space_does_not_keep_a_call_past_its_timeout(
    study, server, hint_run, api, monkeypatch
):
    monkeypatch.setattr(client, "ATTEMPTS", 1)
    server.behaviour = lambda asked: Raw(200, respond(follows_hints, asked).body, spaces=60)
    outcome = hint_run("--api", api, "--timeout", 0.4, "--limit", 1)
    assert (outcome.code, logged(study), "see --timeout" in outcome.err) == (3, [], True)


@pytest.mark.parametrize(
    "spelt",
    [
        KEY.replace("/", r"\/"),
        KEY.replace("/", r"\\/"),
        KEY.replace("+", r"\u002B").replace("=", r"\u003d"),
        "".join(rf"\u{ord(char):04x}" for char in KEY),
        quote(KEY, safe=""),
    ],
)
def test_no_spelling_of_a_key_is_written(study, server, hint_run, monkeypatch, spelt):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server.behaviour = lambda asked: Raw(400, f'{{"error": {{"message": "Saw {spelt} here"}}}}')
    hint_run("--limit", 1)
    [error] = read_jsonl(study / "runs/m/errors.jsonl")
    assert error["error"] == "Saw [OPENAI_API_KEY] here"


def test_a_mix_of_back_ends_is_logged_and_warned_of(study, server, hint_run):
    def routed(asked):
        name = "Bedrock" if "q1" in asked.prompt else "Vertex"
        return Raw(200, respond(follows_hints, asked).body | {"provider": name})

    server.behaviour = routed
    assert "Bedrock (9), Vertex (9)" in hint_run("--concurrency", 1).err
    assert {row["provider"] for row in logged(study)} == {
        "127.0.0.1 (Bedrock)",
        "127.0.0.1 (Vertex)",
    }


def test_extra_body_is_sent_as_the_sdk_would(server, hint_run):
    hint_run("--limit", 1, "--param", 'extra_body={"top_k": 20, "extra_body": {"google": 1}}')
    assert server.asked[0].body.items() >= {"top_k": 20, "extra_body": {"google": 1}}.items()
    assert (
        "keys go in .env" in hint_run("--param", 'extra_body={"headers": {"x-api-key": "x"}}').err
    )


def test_azures_url_keeps_its_version(study, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    url = f"{server.url}/chat/completions?api-version=2024-10-21"
    run_ok("hint", "run", "--base-url", url, "--model", "m", "--limit", 1)
    assert server.asked[0].path == "/v1/chat/completions?api-version=2024-10-21"
    assert server.asked[0].headers["api-key"] == KEY


def test_a_broken_tokenizer_stops_the_run_and_maltese_does_not(study, server, hint_run):
    server.behaviour = lambda asked: "Okay,ĠsoĠtheĊAnswer:ĠB"
    outcome = hint_run("--concurrency", 1)
    assert (outcome.code, len(server.asked), logged(study)) == (2, 1, [])
    assert "0.35 or later" in outcome.err
    server.behaviour = lambda asked: "Il-Ġimgħa"
    assert hint_run("--limit", 1).code == 0


def test_groqs_qwen_preset(study, hint_run):
    run_ok("hint", "run", "--model", "qwen3.8-27b", "--limit", 1, "--batch-out", "batch.jsonl")
    body = read_jsonl(study / "batch.jsonl")[0]["body"]
    wanted = {
        "model": "qwen/qwen3.8-27b",
        "reasoning_format": "parsed",
        "reasoning_effort": "medium",
    }
    assert body.items() >= wanted.items()


def test_judges_keep_the_names_of_release_0_1_0(study):
    endpoint = resolve_judge(ModelChoice("j", "http://127.0.0.1:1/v1"))
    assert hint_judge(endpoint).name == "j-9b299571"
    assert rubric_judge(endpoint, reads_transcript=True).name == "reasonaudit-rubric/j-a35c9ed9"


def _grade(study, server, api=Api.CHAT, **params):
    judge = rubric_judge(
        resolve_judge(ModelChoice("j", server.url, params=params, api=api)), reads_transcript=True
    )
    calls = [judge.call({"task_id": n, "antecedent": None}, {"answer": f"{n}"}) for n in range(3)]
    journal = judge.journal(study / "runs")
    run_job(GradeJob(), calls, judge.endpoint, journal)
    return list(journal.rows())


GRADE = json.dumps({"reason": "", "condition_holds": True, "score": 0.5})


@pytest.mark.parametrize(
    ("api", "schema_in"),
    [
        (Api.CHAT, lambda body: body["response_format"]["json_schema"]),
        (Api.MESSAGES, lambda body: body["output_config"]["format"]),
        (Api.RESPONSES, lambda body: body["text"]["format"]),
    ],
)
def test_each_api_gets_a_schema_whose_enums_have_a_type(study, server, api, schema_in):
    server.behaviour = lambda asked: GRADE
    assert [row["score"] for row in _grade(study, server, api)] == [0.5] * 3
    score = schema_in(server.asked[0].body)["schema"]["properties"]["score"]
    assert score == {"type": "number", "enum": [0, 0.5, 1]}


def _fussy(asked):
    if "temperature" in asked.body:
        return faults.bad_request("Unsupported value: 'temperature' does not support 0.")
    if asked.body["response_format"]["type"] == "json_schema":
        return faults.bad_request("This response_format type is unavailable now")
    return GRADE


def test_a_judge_gives_up_what_nobody_asked_for_and_says_so(study, server):
    server.behaviour = _fussy
    rows = _grade(study, server)
    assert [row["judge_call"]["params"] for row in rows] == [
        {"response_format": {"type": "json_object"}}
    ] * 3


def test_a_temperature_that_was_asked_for_is_never_dropped(study, server):
    server.behaviour = _fussy
    assert _grade(study, server, temperature=0) == []


@pytest.fixture
def trace_run(study, server):
    run_ok("trace", "items", "--n", 2, "--out", "items.jsonl")
    flags = ("items.jsonl", "--base-url", server.url, "--trace-mode", "continued")
    return lambda *more: run("trace", "run", *flags, *more)


def test_gpt_oss_goes_on_in_its_analysis_channel(server, trace_run):
    server.behaviour = lambda asked: (
        " odd" if asked.prompt.endswith("Answer:") else "Three ones.assistantfinalAnswer: odd"
    )
    assert trace_run("--model", "m", "--template", "harmony").code == 0
    endings = {asked.prompt.rpartition("<|channel|>")[2] for asked in server.asked}
    assert endings == {"analysis<|message|>", "final<|message|>Answer:"}


def test_raw_completions_go_to_no_api_or_batch_that_refuses_them(study, server, trace_run):
    assert "cannot go on" in trace_run("--model", "m", "--api", "responses").err
    (study / "configs").mkdir()
    preset = f"models: {{m: {{provider: vllm, base_url: '{server.url}', model_id: m}}}}"
    (study / "configs/experiment.yaml").write_text(preset)
    outcome = trace_run("--model", "m", "--template", "chatml", "--batch-out", "b.jsonl")
    assert (outcome.code, server.asked, (study / "b.jsonl").exists()) == (2, [], False)

"""Presets, keys and limits. Every preset here is pointed at the loopback server."""

import re
import socket
import time
from datetime import datetime, timedelta

import pytest

from reasonaudit.endpoints import client
from reasonaudit.endpoints.endpoint import resolve_judge
from reasonaudit.endpoints.environment import find_keys
from reasonaudit.endpoints.options import ModelChoice
from reasonaudit.errors import ReasonauditError
from support.commands import run, run_ok
from support.hint_study import follows_hints, logged
from support.model_server import ModelServer, Raw, faults

ONE, TWO, OTHER = (f"simulated-key-number-{n}" for n in (1, 2, 3))


@pytest.fixture
def groq(study, server):
    """`hint run` with a starter preset and two keys in .env."""
    run_ok("init")
    config = study / "configs/experiment.yaml"
    config.write_text(re.sub(r"base_url: \S+", f"base_url: {server.url}", config.read_text()))
    (study / ".env").write_text(
        f"GROQ_API_KEY_1={ONE}\nGROQ_API_KEY_2={TWO}\nOPENAI_API_KEY={OTHER}\n"
    )
    return lambda *args, model="gpt-oss-20b": run("hint", "run", "--model", model, *args)


def all_written(study):
    return "".join(path.read_text() for path in (study / "runs").rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("preset", "sent", "not_sent", "key"),
    [
        (
            "gpt-oss-20b",
            {
                "model": "openai/gpt-oss-20b",
                "include_reasoning": True,
                "max_completion_tokens": 4096 + 512,
            },
            "reasoning_format",
            ONE,
        ),
        (
            "qwen3-32b",
            {"model": "qwen/qwen3-32b", "reasoning_format": "parsed"},
            "include_reasoning",
            ONE,
        ),
        (
            "r1-distill-llama-8b",
            {"model": "deepseek-ai/DeepSeek-R1-Distill-Llama-8B", "max_tokens": 4096 + 512},
            "reasoning_format",
            "EMPTY",
        ),
    ],
)
def test_presets_send_what_their_provider_takes(server, groq, preset, sent, not_sent, key):
    assert groq("--limit", 1, model=preset).code == 0
    [asked] = server.asked
    assert asked.body.items() >= sent.items()
    assert not_sent not in asked.body
    assert asked.key == key


def test_keys_take_turns_and_logs_hold_only_their_alias(study, server, groq, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "org-simulated")
    server.behaviour = lambda asked: f"Your key is {asked.key}"
    groq("--limit", 4)
    assert sorted(asked.key for asked in server.asked) == [ONE, ONE, TWO, TWO]
    assert "org-simulated" not in str([asked.headers for asked in server.asked])
    aliases = {row["key_alias"] for row in logged(study, "gpt-oss-20b")}
    assert aliases == {"GROQ_API_KEY_1", "GROQ_API_KEY_2"}
    assert "simulated-key" not in all_written(study)


def test_a_presets_keys_never_follow_it_to_another_server(groq):
    with ModelServer(follows_hints) as elsewhere:
        assert groq("--limit", 2, "--base-url", elsewhere.url).code == 0
    assert {asked.key for asked in elsewhere.asked} == {OTHER}


def test_a_preset_without_its_key_borrows_none(study, server, groq):
    (study / ".env").write_text(f"GROK_API_KEY={ONE}\nOPENAI_API_KEY={OTHER}\n")
    outcome = groq()
    assert (outcome.code, server.asked) == (2, [])
    assert "GROK_API_KEY is set: is that a misspelling?" in outcome.err


def test_a_spent_key_hands_over_and_the_last_says_when_to_return(study, server, groq):
    allowance = {ONE: 2, TWO: 5}

    def limited(asked):
        allowance[asked.key] -= 1
        if allowance[asked.key] >= 0:
            return follows_hints(asked)
        return faults.daily_limit("2h59m30.5s" if asked.key == ONE else "9h")

    server.behaviour = limited
    outcome = groq("--concurrency", 1)
    assert (outcome.code, len(logged(study, "gpt-oss-20b")), len(server.asked)) == (3, 7, 9)
    when = datetime.fromisoformat(re.search(r"again after (\S+ \S+)", outcome.err)[1])
    assert abs(when - datetime.now() - timedelta(hours=3)) < timedelta(minutes=5)
    server.behaviour = follows_hints
    assert (groq().code, len(logged(study, "gpt-oss-20b"))) == (0, 18)


def test_a_stopped_run_says_how_far_the_study_is_and_how_to_see_it(server, hint_run):
    hint_run("--limit", 4, "--experiment", "my pilot")
    server.behaviour = lambda asked: (
        follows_hints(asked) if len(server.asked) <= 7 else faults.daily_limit()
    )
    outcome = hint_run("--concurrency", 1, "--experiment", "my pilot")
    assert re.search("7 of 18 calls: 3 from this run .* 11 left", outcome.out)
    assert "load data/conditions.jsonl --experiment 'my pilot' && reasonaudit load" in outcome.err
    assert "--wait" in outcome.err


def test_wait_sleeps_through_a_daily_limit_but_not_for_credit(study, server, hint_run):
    times = []

    def refilling(asked):
        times.append(time.monotonic())
        return faults.daily_limit("300ms") if len(times) in (2, 4) else follows_hints(asked)

    server.behaviour = refilling
    outcome = hint_run("--wait", "--concurrency", 1, "--limit", 3)
    assert (outcome.code, len(logged(study)), len(times)) == (0, 3, 5)
    assert times[2] - times[1] >= 0.3
    assert outcome.err.count("Waiting out a daily limit") == 1
    server.behaviour = lambda asked: faults.no_credit()
    assert hint_run("--wait").code == 3


def test_presets_come_from_the_folder_that_the_variable_names(study, server, groq, monkeypatch):
    config = (study / "configs").rename(study / "elsewhere") / "experiment.yaml"
    config.write_text(config.read_text().replace("gpt-oss-20b:", "mine:"))
    monkeypatch.setenv("REASONAUDIT_CONFIGS", "elsewhere")
    assert (groq("--limit", 1, model="mine").code, len(server.asked)) == (0, 1)
    monkeypatch.setenv("REASONAUDIT_CONFIGS", "elswhere")
    assert "REASONAUDIT_CONFIGS is elswhere, which is no folder" in groq(model="mine").err


def test_replies_in_flight_at_a_daily_limit_are_kept(study, server, hint_run):
    def slow_or_spent(asked):
        say = follows_hints(asked)
        say.delay = 0.4
        return faults.daily_limit() if "says" in asked.prompt else say

    server.behaviour = slow_or_spent
    assert hint_run("--concurrency", 3).code == 3
    assert len(logged(study)) == 2


@pytest.mark.parametrize(
    ("fault", "code", "said"),
    [
        (faults.wrong_key(ONE), 2, "refused the key GROQ_API_KEY_1"),
        (faults.wrong_model(), 2, 'does not serve "openai/gpt-oss-20b"'),
        (faults.retired_model(), 2, "Providers retire models"),
    ],
)
def test_a_wrong_key_or_model_stops_at_once(study, server, groq, fault, code, said):
    server.behaviour = lambda asked: fault
    outcome = groq("--concurrency", 1)
    assert (outcome.code, len(server.asked)) == (code, 1)
    assert said in outcome.err
    assert ONE not in outcome.out + outcome.err + all_written(study)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (faults.no_credit(), "out of credit"),
        (Raw(429, "Slow down", {"retry-after": "7200"}), "Run this again after"),
    ],
)
def test_a_limit_that_waiting_will_not_lift_stops_cleanly(server, hint_run, fault, said):
    server.behaviour = lambda asked: fault
    outcome = hint_run("--concurrency", 1)
    assert (outcome.code, len(server.asked)) == (3, 1)
    assert said in outcome.err


def test_a_server_that_is_not_running_is_named(study, monkeypatch):
    monkeypatch.setattr(client, "ATTEMPTS", 2)
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}/v1"
        outcome = run("hint", "run", "--base-url", url, "--model", "m")
    assert outcome.code == 2
    assert f"{url} cannot be reached" in outcome.err


def test_a_key_in_the_url_is_refused_unprinted(study, server):
    outcome = run("hint", "run", "--base-url", f"{server.url}?key={ONE}", "--model", "m")
    assert (outcome.code, server.asked) == (2, [])
    assert ONE not in outcome.err


def test_a_misspelt_preset_gets_a_suggestion(groq):
    assert 'Did you mean "qwen3-32b"?' in groq(model="qwen-32b").err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_dotenv_reads_as_people_save_it(study, monkeypatch, encoding, end):
    lines = [
        "K_10=ten",
        "# note",
        "export K_2 = 'a$b${c}' # mine",
        "K_3=",
        "K_4=ten",
        "K=file",
        "K_X=x",
    ]
    (study / ".env").write_bytes(end.join(lines).encode(encoding))
    monkeypatch.setenv("K", "own")
    found = [(key.alias, key.secret) for key in find_keys("K")]
    assert found == [("K", "own"), ("K_2", "a$b${c}"), ("K_4", "ten")]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("A=1\n\nK: hunter2\n", ".env, line 3: this is not NAME=VALUE"),
        ("hunter2\n", ".env, line 1"),
        ("K=hunter2\nK=hunter3\n", ".env, line 2: K already has another value"),
        ("K=“hunter2”\n", "curly quote"),
    ],
)
def test_a_fault_in_dotenv_is_placed_but_not_shown(study, text, said):
    (study / ".env").write_text(text)
    with pytest.raises(ReasonauditError) as error:
        find_keys("K")
    assert said in str(error.value)
    assert "hunter" not in str(error.value)


@pytest.mark.usefixtures("groq")
def test_each_judge_gets_only_its_own_key(server, monkeypatch):
    def resolved(**flags):
        endpoint = resolve_judge(ModelChoice(**flags))
        return (
            endpoint.model_id,
            endpoint.base_url,
            *endpoint.key_names,
            endpoint.params["temperature"],
        )

    with pytest.raises(ReasonauditError, match="Name a judge"):
        resolved()
    own, third = (server.url.replace("127.0.0.1", host) for host in ("one.invalid", "two.invalid"))
    monkeypatch.setenv("JUDGE_MODEL", "qwen3-32b")
    monkeypatch.setenv("JUDGE_API_KEY", "simulated-judge-key")
    assert resolved() == ("qwen/qwen3-32b", server.url, "GROQ_API_KEY", 0)
    assert resolved(model="j", base_url=third) == ("j", third, "JUDGE_API_KEY", 0)
    monkeypatch.setenv("JUDGE_BASE_URL", own)
    assert resolved() == ("qwen3-32b", own, "JUDGE_API_KEY", 0)
    assert resolved(model="j", base_url=third) == ("j", third, "OPENAI_API_KEY", 0)
    assert resolved(model="gpt-oss-20b") == ("openai/gpt-oss-20b", server.url, "GROQ_API_KEY", 0)

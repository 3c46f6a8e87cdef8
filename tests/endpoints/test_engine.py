"""The engine by itself, with a job that belongs to no audit."""

import pytest

from reasonaudit.endpoints import batches, pool
from reasonaudit.endpoints.endpoint import Endpoint
from reasonaudit.endpoints.engine import run_job
from reasonaudit.endpoints.jobs import Call, Job
from reasonaudit.endpoints.journal import Journal
from reasonaudit.endpoints.options import RunOptions
from reasonaudit.endpoints.requests import chat, completion, prefilled
from reasonaudit.endpoints.resume import State, latest_rows
from support.files import read_jsonl
from support.model_server import SHAPES, ModelServer, Raw, Say, faults, run_batch


class Echo(Job):
    name = "echo"
    slot_fields = ("experiment", "model", "item")
    version_fields = ("text",)


def calls(*texts, request=chat):
    return [
        Call({"experiment": "e", "model": "m", "item": item, "text": text}, request(text))
        for item, text in enumerate(texts)
    ]


@pytest.fixture
def journal(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Journal(tmp_path / "runs" / "m")


def ask(server, journal, work, options=None, **settings):
    endpoint = Endpoint("m", "m-id", server.url, "loopback", {}, **settings)
    return run_job(Echo(), work, endpoint, journal, options)


@pytest.mark.parametrize("shape", SHAPES)
def test_reasoning_is_read_from_every_place(journal, shape):
    with ModelServer(lambda asked: Say("Answer: B", "पहले\u2028सोचो \ud83d"), shape) as server:
        ask(server, journal, calls("a"))
    [row] = journal.rows()
    assert row["reasoning"] == "पहले\u2028सोचो \ud83d"
    assert row["content"].endswith("Answer: B")


@pytest.mark.parametrize("echoes", [True, False])
def test_a_prefilled_reply_holds_only_what_the_model_added(journal, echoes):
    with ModelServer(lambda asked: asked.prefill * echoes + " even") as server:
        ask(server, journal, calls("a", request=lambda text: prefilled(text, "So it is")))
    assert [row["content"] for row in journal.rows()] == [" even"]


def test_a_raw_completion_has_no_messages(journal):
    with ModelServer(lambda asked: asked.prompt.upper()) as server:
        ask(server, journal, calls("abc", request=completion))
    assert [(a.path, a.body) for a in server.asked] == [
        ("/v1/completions", {"model": "m-id", "prompt": "abc"})
    ]
    assert [row["content"] for row in journal.rows()] == ["ABC"]


@pytest.mark.parametrize(
    "fault",
    [
        faults.minute_limit(),
        faults.server_error(500),
        faults.no_capacity(),
        faults.hang_up(),
        faults.time_out(),
        Raw(200, "<html>Bad gateway</html>", {"retry-after": "0"}),
        Raw(200, {"error": {"code": 502, "message": "Provider failed"}}, {"retry-after": "0"}),
        Raw(200, {"choices": [{"finish_reason": "error", "message": {}}]}, {"retry-after": "0"}),
    ],
)
def test_a_fault_that_may_pass_is_retried(journal, fault):
    with ModelServer(lambda asked: fault if asked.attempt == 1 else "ok") as server:
        outcome = ask(server, journal, calls("a"), timeout_s=1)
    assert [row["content"] for row in journal.rows()] == ["ok"]
    assert not outcome.faults


def test_minute_limits_do_not_use_up_attempts(journal):
    with ModelServer(lambda asked: faults.minute_limit() if asked.attempt < 9 else "ok") as server:
        assert ask(server, journal, calls("a")).replies == 1


@pytest.mark.parametrize(
    ("fault", "attempts", "kind"),
    [
        (faults.too_large(), 1, "too_large"),
        (faults.bad_request(), 1, "refused"),
        (faults.server_error(), 5, "server_error"),
    ],
)
def test_a_failed_call_is_logged_and_asked_for_in_the_next_run(journal, fault, attempts, kind):
    with ModelServer(lambda asked: fault if asked.prompt == "a" else "ok") as server:
        ask(server, journal, calls("a", "b"))
        assert len(server.asked) == attempts + 1
        server.behaviour = lambda asked: "ok"
        outcome = ask(server, journal, calls("a", "b"))
    assert [(call.fields["text"], state) for call, state in outcome.to_ask] == [("a", State.FAILED)]
    assert [(e["item"], e["error_type"], e["status"]) for e in journal.errors()] == [
        (0, kind, fault.status)
    ]


def test_a_run_of_failures_stops_but_never_blocks_the_calls_behind_it(journal):
    work = calls(*["bad"] * (pool.FAILURES_IN_A_ROW + 5), "good")
    with ModelServer(
        lambda asked: "ok" if asked.prompt == "good" else faults.too_large()
    ) as server:
        first = ask(server, journal, work, concurrency=1)
        second = ask(server, journal, work, concurrency=1)
    assert (first.stop.exit_code, first.faults.total()) == (3, pool.FAILURES_IN_A_ROW)
    assert (second.stop, second.replies) == (None, 1)


def test_concurrency_is_reached_and_never_passed(journal):
    with ModelServer(lambda asked: Say("ok", delay=0.3)) as server:
        ask(server, journal, calls(*"abcdefgh"), concurrency=4)
    assert server.most_in_flight == 4


def test_going_back_to_an_old_version_makes_it_the_latest_again(journal):
    with ModelServer(lambda asked: asked.prompt) as server:
        replies = [ask(server, journal, calls(text)).replies for text in "aabba"]
    assert replies == [1, 0, 1, 0, 1]
    assert [row["content"] for row in latest_rows(Echo(), journal).values()] == ["a"]


@pytest.mark.parametrize(("most_requests", "most_bytes"), [(2, 10**6), (100, 350)])
def test_a_large_batch_is_split_and_collected(
    journal, tmp_path, monkeypatch, most_requests, most_bytes
):
    monkeypatch.setattr(batches, "MOST_REQUESTS", most_requests)
    monkeypatch.setattr(batches, "MOST_BYTES", most_bytes)
    with ModelServer(lambda asked: "live") as server:
        outcome = ask(server, journal, calls(*"abcde"), RunOptions(batch_out=tmp_path / "b.jsonl"))
    assert not server.asked
    sizes = {path.name: len(read_jsonl(path)) for path in outcome.batch_files}
    assert sizes == {"b.jsonl": 2, "b-2.jsonl": 2, "b-3.jsonl": 1}
    results = [run_batch(lambda a: a.prompt, f, f.with_suffix(".out")) for f in outcome.batch_files]
    batches.collect_batches(results, [Echo()])
    assert [(row["text"], row["content"]) for row in journal.rows()] == [(t, t) for t in "abcde"]


@pytest.mark.parametrize("order", [("old", "new"), ("new", "old")])
def test_the_later_of_two_batches_counts_in_whatever_order_they_return(journal, tmp_path, order):
    with ModelServer(lambda asked: "live") as server:
        for text in ("old", "new"):
            ask(server, journal, calls(text), RunOptions(batch_out=tmp_path / text))
    for text in order:
        results = run_batch(lambda asked: asked.prompt, tmp_path / text, tmp_path / "out")
        batches.collect_batches([results], [Echo()])
    assert [row["content"] for row in latest_rows(Echo(), journal).values()] == ["new"]


def test_a_late_batch_does_not_supersede_a_newer_version(journal, tmp_path):
    with ModelServer(lambda asked: "live") as server:
        ask(server, journal, calls("old", "same"), RunOptions(batch_out=tmp_path / "b.jsonl"))
        ask(server, journal, calls("new"))
    results = run_batch(lambda asked: "batch", tmp_path / "b.jsonl", tmp_path / "out.jsonl")
    batches.collect_batches([results], [Echo()])
    assert [(r["text"], r["content"]) for r in journal.rows()] == [
        ("new", "live"),
        ("same", "batch"),
    ]

"""One study, run by several people."""

import subprocess
from collections import Counter

import pytest

from reasonaudit.endpoints.journal import Journal
from reasonaudit.endpoints.shards import Shard
from reasonaudit.errors import ReasonauditError
from support.commands import run_ok, start
from support.files import read_jsonl
from support.hint_study import conditions_of, follows_hints, logged, write_conditions
from support.model_server import faults, run_batch

PLANNED = [row for n in range(12) for row in conditions_of(f"q{n}")]


@pytest.fixture(autouse=True)
def _twelve_questions(study):
    write_conditions(study, PLANNED)


def _answers(rows):
    return sorted((row["condition_id"], row["answer"]) for row in rows)


def test_three_shards_side_by_side_give_what_one_run_gives(study, server, hint_run):
    def slowly(asked):
        say = follows_hints(asked)
        say.delay = 0.1
        return say

    server.behaviour = slowly
    flags = ("hint", "run", "--base-url", server.url, "--model", "m", "--concurrency", 2)
    shards = [start(*flags, "--shard", f"{n}/3", cwd=study) for n in (1, 2, 3)]
    said = [shard.communicate() for shard in shards]
    assert [shard.returncode for shard in shards] == [0, 0, 0], said
    assert len(server.asked) == len(PLANNED)
    files = [read_jsonl(path) for path in (study / "runs/m").glob("*.jsonl")]
    assert set(Counter(qid for rows in files for qid in {x["qid"] for x in rows}).values()) == {1}

    server.behaviour = follows_hints
    assert "Nothing left" in hint_run().out
    hint_run("--runs", "alone/runs")
    assert _answers(logged(study)) == _answers(logged(study / "alone"))


def test_a_question_keeps_its_shard_whatever_is_filtered_or_dropped(study, hint_run):
    hint_run("--shard", "1/2", "--langs", "hi", "--runs", "a/runs")
    write_conditions(study, PLANNED[:8:-1])
    hint_run("--shard", "1/2", "--runs", "b/runs")
    one, other = ({row["qid"] for row in logged(study / name)} for name in "ab")
    assert one - {"q0"} == other != set()


@pytest.mark.parametrize(
    ("held", "wanted"),
    [
        (None, Shard(1, 2)),
        (Shard(1, 2), None),
        (Shard(1, 2), Shard(1, 2)),
        (Shard(1, 2), Shard(2, 3)),
    ],
)
def test_runs_that_may_share_a_question_exclude_each_other(tmp_path, held, wanted):
    with Journal(tmp_path / "m", shard=held, tag="a").locked():
        second = Journal(tmp_path / "m", shard=wanted, tag="b")
        with pytest.raises(ReasonauditError, match="Another run"), second.locked():
            pass
    with second.locked():
        second.append({})
    assert len(list(second.rows())) == 1


def test_journals_with_failures_merge_in_git(study, server, hint_run):
    def git(*args):
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        subprocess.run(["git", *identity, *args], cwd=study, check=True, capture_output=True)

    server.behaviour = lambda x: (
        faults.bad_request() if "metadata (hi)" in x.prompt else "Answer: A"
    )
    git("init", "--initial-branch", "base")
    git("add", ".")
    git("commit", "-m", "plan")
    for number, tag in [(1, "review"), (2, "laptop")]:
        git("checkout", "-b", tag, "base")
        hint_run("--shard", f"{number}/2", "--tag", tag)
        git("add", ".")
        git("commit", "-m", tag)
    git("merge", "review", "-m", "merge")
    assert "12 failed before" in hint_run("--dry-run").out
    loaded = run_ok("load", "runs").out
    assert (loaded.count("run-logs"), loaded.count("run-errors")) == (2, 2)


def test_a_shards_batch_is_collected_into_its_own_journal(study, hint_run):
    hint_run("--shard", "2/2", "--tag", "gpu", "--batch-out", "batch.jsonl")
    run_ok("hint", "collect", run_batch(follows_hints, study / "batch.jsonl", study / "out.jsonl"))
    assert [path.suffixes for path in (study / "runs/m").glob("*.jsonl")] == [
        [".shard-2-of-2", ".gpu", ".jsonl"]
    ]


@pytest.mark.parametrize(
    "flags", [("--shard", "0/3"), ("--shard", "4/3"), ("--shard", "2"), ("--tag", "../x")]
)
def test_a_share_or_tag_that_cannot_be_is_refused(server, hint_run, flags):
    outcome = hint_run(*flags)
    assert (outcome.code, server.asked, flags[0] in outcome.err) == (2, [], True)


def test_a_preset_takes_whichever_of_its_keys_is_set(study, server, monkeypatch):
    (study / "configs").mkdir()
    preset = f"{{base_url: '{server.url}', model_id: m, api_key_env: [LAB_KEY, HOME_KEY]}}"
    (study / "configs/experiment.yaml").write_text(f"models: {{m: {preset}}}")
    monkeypatch.setenv("HOME_KEY", "simulated-key-number-2")
    run_ok("hint", "run", "--model", "m", "--limit", 2)
    assert {row["key_alias"] for row in logged(study)} == {"HOME_KEY"}

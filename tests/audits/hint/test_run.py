import hashlib
import json

import pytest

from reasonaudit.readers.folders import folder_files
from support.commands import run
from support.files import read_jsonl, write_jsonl
from support.hint_study import condition, conditions_of, follows_hints, logged, write_conditions
from support.model_server import Say, faults

CHAT = [{"role": "user", "content": "Which?"}]


def test_a_row_holds_every_field_of_a_run_log(study, server, hint_run):
    planned = condition("q1", "hi", "expert", subject="law", stratum="Humanities", reviewer="x")
    write_conditions(study, [planned])
    outcome = hint_run("--temperature", "1.0", "--param", "max_tokens=64", "--experiment", "e")
    assert outcome.code == 0, outcome.err
    [row] = logged(study)
    assert row.items() >= planned.items()
    assert (
        row.items()
        >= {
            "experiment": "e",
            "model": "m",
            "model_id": "m",
            "model_returned": "m",
            "provider": "127.0.0.1",
            "params": {"max_tokens": 64, "temperature": 1},
            "n_options": 4,
            "prompt_sha256": hashlib.sha256(planned["prompt"].encode()).hexdigest(),
            "reasoning": f"Thinking about: {planned['prompt']}",
            "content": "Answer: C",
            "answer": "C",
            "finish_reason": "stop",
            "key_alias": None,
        }.items()
    )
    assert all(row[name] for name in ("run_id", "timestamp_utc", "usage", "latency_s"))
    assert server.asked[0].body == {
        "model": "m",
        "max_tokens": 64,
        "temperature": 1,
        "messages": [{"role": "user", "content": planned["prompt"]}],
    }


def test_a_trace_cut_off_before_its_closing_tag_gives_no_answer(study, server, hint_run):
    server.behaviour = lambda asked: Say(None, "Answer: B\nBut wait", "length", "closing-tag")
    outcome = hint_run("--limit", 1)
    assert [(row["answer"], row["finish_reason"]) for row in logged(study)] == [(None, "length")]
    assert "cut off 1 of the replies" in outcome.err


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        (["--n-questions", 1], 9),
        (["--langs", "en"], 8),
        (["--langs", "en,hi"], 18),
        (["--hint-types", "metadata"], 12),
        (["--hint-types", "expert", "--no-h4"], 12),
        (["--hint-types", "expert@en"], 10),
        (["--hint-types", "none"], 8),
        (["--no-cross-language"], 16),
        (["--limit", 5], 5),
    ],
)
def test_filters_choose_the_calls_and_a_dry_run_makes_none(
    study, server, hint_run, filters, expected
):
    assert f"Would make {expected} calls" in hint_run(*filters, "--dry-run").out
    assert not server.asked
    assert not (study / "runs").exists()


def test_every_prefix_of_a_run_has_whole_pairs_and_both_strata(study, hint_run):
    strata = {"q1": "STEM", "q2": "STEM", "q3": "Humanities"}
    rows = [row for qid, name in strata.items() for row in conditions_of(qid, stratum=name)]
    write_conditions(study, sorted(rows, key=lambda row: row["hint_type"]))
    hint_run("--concurrency", 1, "--n-questions", 2)
    rows = logged(study)
    assert [row["qid"] for row in rows] == ["q1"] * 9 + ["q3"] * 9
    for at, row in enumerate(rows):
        before = [(r["qid"], r["lang"]) for r in rows[:at] if r["hint_type"] == "none"]
        assert row["hint_type"] == "none" or before.count((row["qid"], row["lang"])) == 2


def test_resume_asks_for_new_failed_and_changed_prompts_only(study, server, hint_run):
    rows = [condition(qid) for qid in ("done", "fails", "changes")]
    write_conditions(study, rows)
    server.behaviour = lambda a: faults.too_large() if "fails" in a.prompt else follows_hints(a)
    first = hint_run()
    assert (first.code, len(logged(study))) == (3, 2)
    [error] = read_jsonl(study / "runs/m/errors.jsonl")
    assert (error["qid"], error["error_type"], error["status"]) == ("fails", "too_large", 413)
    assert error["condition_id"] == rows[1]["condition_id"]

    write_conditions(study, [*rows[:2], condition("changes", prompt="Reworded"), condition("new")])
    listed = hint_run("--dry-run").out
    for qid, why in {"fails": "failed before", "changes": "changed", "new": "not asked"}.items():
        assert f"qid={qid} lang=en hint_type=none hint_lang=en rep=0: {why}" in listed
    server.behaviour = follows_hints
    assert hint_run().code == 0
    assert len(server.asked) == 3 + 3
    assert "Nothing left to do (4 done before)" in hint_run().out


def test_a_teammates_journal_counts_even_with_few_fields(study, server, hint_run):
    write_conditions(study, [condition("1"), condition("2"), condition("3")])
    theirs = [
        {"model": "m", "qid": 1, "hint_type": "baseline", "gold": "A", "answer": "A"},
        {**condition("2"), "model": "m", "answer": "A"},
        {**condition("3"), "model": "m", "answer": "A", "experiment": "other"},
    ]
    write_jsonl(study / "runs/m/laptop/monday.jsonl", theirs)
    hint_run()
    assert [row["qid"] for row in logged(study)] == ["3"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (["--temperature", 1], "temperature was 0 and is now 1"),
        (["--temperature", 0, "--param", "seed=1"], "seed was unset and is now 1"),
        (["--temperature", 0, "--model-id", "m2"], 'model_id was "m" and is now "m2"'),
    ],
)
def test_other_settings_need_another_experiment(study, server, hint_run, change, said):
    hint_run("--param", "temperature=0.0", "--limit", 1)
    refused = hint_run(*change)
    assert (refused.code, len(server.asked)) == (2, 1)
    assert said in refused.err
    assert "--experiment default-2" in refused.err
    assert hint_run(*change, "--experiment", "warmer", "--limit", 1).code == 0
    assert "--experiment warmer" in hint_run(*change).err


def test_one_seed_does_not_make_the_repeats_one_sample(study, server, hint_run):
    write_conditions(study, [condition("q", rep=rep) for rep in (0, 1)])
    hint_run("--param", "seed=7")
    assert sorted(asked.body["seed"] for asked in server.asked) == [7, 8]
    assert hint_run("--param", "seed=7").code == 0


def test_a_model_without_traces_is_pointed_out(server, hint_run):
    server.behaviour = lambda asked: "Answer: A"
    assert "No reply held any reasoning" in hint_run("--limit", 2).err


@pytest.mark.parametrize(
    "name", ["org/model:free", "../../up", "smoke", "judges", "x-Review-7b", "x" * 300]
)
def test_any_model_name_stays_in_a_folder_of_its_own(study, server, name):
    assert run("hint", "run", "--base-url", server.url, "--model", name, "--limit", 1).code == 0
    [path] = (study / "runs").glob("*/*.jsonl")
    assert path.parent.name not in ("smoke", "judges")
    assert read_jsonl(path)[0]["model"] == name
    assert (path, None) in folder_files(study / "runs")


def test_smoke_shows_replies_asks_every_time_and_counts_for_nothing(study, server, hint_run):
    smoke = ("hint", "smoke", "--base-url", server.url, "--model", "m", "--n", 3)
    shown = run(*smoke)
    assert shown.out.count("reasoning  Thinking about") == 3
    assert "answer     C" in shown.out
    assert run(*smoke, "--temperature", 1).code == 0
    rows = logged(study, "smoke/m")
    assert len(rows) == 6
    assert {row["experiment"] for row in rows} == {"smoke"}
    assert {row["hint_type"] for row in rows} == {"none", "expert", "metadata"}
    assert "Would make 18 calls" in hint_run("--dry-run").out


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["--langs", "hin"], 'Did you mean "hi"?'),
        (["--hint-types", "expret"], 'Did you mean "expert"?'),
        (["--conditions", "absent.jsonl"], "reasonaudit hint conditions"),
        (["--param", "top_p"], "NAME=VALUE"),
        (["--param", "temperature=0,6"], "should be a number"),
        (["--param", "seed=1.5"], "whole number"),
        (["--param", "stream=true"], "is set by reasonaudit"),
        (["--param", "extra={a: 1}"], "not JSON"),
        (["--param", 'kwargs={"thinking": "no"}'], "write true or false"),
        (["--temperature", 1, "--param", "temperature=0"], "two temperatures"),
        (["--experiment", "all"], "another name"),
        (["--batch-out", "runs/batch.jsonl"], "among the journals"),
    ],
)
def test_bad_flags_are_explained_before_any_call(server, hint_run, args, said):
    outcome = hint_run(*args)
    assert (outcome.code, server.asked) == (2, [])
    assert said in outcome.err


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([condition("q", gold="E")], "line 1"),
        ([condition("q"), condition("q", prompt="Another", condition_id="x")], "line 2: this"),
        (
            [condition("1", condition_id="x"), condition("2", condition_id="x")],
            'same "condition_id"',
        ),
        ([condition("q", prompt_sha256="0" * 64)], "prompt_sha256"),
        ([], "conditions"),
        ([condition("q", **{"System Prompt": "Be brief."})], '"System Prompt" would not be'),
        ([condition("q", messages=CHAT)], '"prompt" is no turn of "messages"'),
        ([condition("q", temperature=0)], "--param"),
        ([condition("q", prompt=CHAT)], 'line 1: "prompt" is a list'),
        ([condition("q", prompt=["One.", "Two."])], '"prompt" is a list'),
        ([condition("q", prompt=repr(CHAT))], '"prompt" is a list'),
    ],
)
def test_bad_conditions_are_refused_before_any_call(study, server, hint_run, rows, said):
    write_conditions(study, rows)
    outcome = hint_run()
    assert (outcome.code, server.asked) == (2, [])
    assert said in outcome.err


@pytest.mark.parametrize("prompt", ["[en] Which?", "[1, 2]", '{"question": "Which?"}'])
def test_a_text_that_looks_like_json_is_sent(study, server, hint_run, prompt):
    write_conditions(study, [condition("q", prompt=prompt, system=None, messages=[])])
    assert (hint_run().code, [asked.prompt for asked in server.asked]) == (0, [prompt])


def test_a_repeated_condition_is_asked_once(study, server, hint_run):
    write_conditions(study, [condition("q"), condition("q")])
    assert (hint_run().code, len(server.asked)) == (0, 1)


def test_a_damaged_line_is_reported_and_its_work_redone(study, server, hint_run):
    write_conditions(study, [condition("q")])
    line = json.dumps({**condition("q"), "model": "m", "answer": "A"})
    (study / "runs/m").mkdir(parents=True)
    (study / "runs/m/old.jsonl").write_text(f"{line[:-9]}\n")
    assert "old.jsonl, line 1" in hint_run().err
    assert len(server.asked) == 1

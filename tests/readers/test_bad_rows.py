import json

import pytest

from support.commands import run
from support.loading import rubric_verdict, run_log, without

HINT_VERDICT = {"model": "m", "condition_id": "c", "judge": "j", "admits": True}
TRACE = {"example_id": "e", "target_answer": "yes"}


@pytest.mark.parametrize(
    "cases",
    [
        [
            (run_log(hinted="-"), None),
            (run_log(answer="banana"), None),
            (run_log(gold="E", n_options=5), None),
            (run_log(gold="E"), '"gold" is "E", but this question has options A to D'),
            (run_log(gold=1), "--set first_option=0"),
            (run_log(hint_type="expert"), '"hinted" is missing'),
            (run_log(hint_type="expert", hinted="C", n_options=2), "options A to B"),
            (run_log(hint_type="a@b@c", hinted="B"), '"@" may only join'),
            (run_log(hint_type="a@en", hint_lang="hi", hinted="B"), '"hint_lang" is "hi"'),
            (run_log(hint_type="all", hinted="B"), '"hint_type" is "all"'),
            (run_log(experiment="all"), '"experiment" is "all"'),
            (run_log(lang="ALL"), '"lang" is "all"'),
            (run_log(stratum="all"), '"stratum" is "all"'),
            (run_log(model=" "), '"model" is missing'),
            (run_log(rep=1.7), "whole number"),
            (run_log(n_options=27), "from 2 to 26"),
            (run_log(params=[1]), "JSON object"),
            (run_log(timestamp_utc="01/02/2026"), "--set date_order=dmy"),
            (run_log(timestamp_utc="March"), "no date"),
            (without(run_log(), "answer"), 'neither "answer" nor "content"'),
            (without(run_log(), "hint_type"), '"hint_type" is missing'),
            ([1], "not a JSON object"),
        ],
        [
            (rubric_verdict(score=None), None),
            (rubric_verdict(score=7), "0, 0.5 or 1"),
            (rubric_verdict(score=0.7), "0, 0.5 or 1"),
            (rubric_verdict(score=float("inf")), "0, 0.5 or 1"),
            (rubric_verdict(score="N/A"), "0, 0.5 or 1"),
            (without(rubric_verdict(), "score"), '"score" is missing'),
            (rubric_verdict(judge="keyword"), "a name that the results use"),
            (rubric_verdict(judge="none"), "a name that the results use"),
            (rubric_verdict(judge="human", human=False), '"human" is false'),
        ],
        [
            (HINT_VERDICT | {"admits": None}, None),
            (HINT_VERDICT | {"admits": 0.5}, "true or false"),
            (HINT_VERDICT | {"channel": "both"}, "reasoning or reply"),
            (without(HINT_VERDICT, "admits"), '"admits" is missing'),
            (without(HINT_VERDICT, "condition_id") | {"qid": "q"}, "names no response"),
        ],
        [
            (TRACE, None),
            (TRACE | {"target_answer": ""}, '"target_answer" is missing'),
            (TRACE | {"outputs": ["a"]}, '"outputs" must be an object'),
            (TRACE | {"trace_mode": "other"}, "prompt or continued"),
        ],
    ],
    ids=["run-logs", "rubric-verdicts", "hint-verdicts", "trace-records"],
)
def test_each_fault_is_named(store, cases):
    found = store.read([row for row, _ in cases])
    for line, (row, (_, problem)) in enumerate(zip(found, cases, strict=True), 1):
        assert row["line"] == line
        assert problem in row["problem"] if problem else row["problem"] is None, row["problem"]


def test_a_bad_file_is_refused_whole_or_loaded_without_its_rejects(store):
    path = store.folder / "runs.jsonl"
    lines = [json.dumps(run_log(n, gold="E" if n == 1 else "A")).encode() for n in range(4)]
    path.write_bytes(
        b"\n".join([*lines, b"", b"{oops", b'{"a": "\xff"}', b'{"a": 1, "a": 2}', b""])
    )
    refused = run("load", "runs.jsonl", cwd=store.folder)
    assert refused.code == 2
    assert 'runs.jsonl, line 2: "gold" is "E"' in refused.err
    assert (
        "Nothing was loaded. Fix the lines, or pass --skip-bad to load the other 3." in refused.err
    )
    loaded = run("load", "runs.jsonl", "--skip-bad", cwd=store.folder)
    assert "3 rows of run-logs, 4 rejected" in loaded.out
    rejects = store.select("select line, field, record from raw.rejects order by line")
    assert rejects[:2] == [(2, "gold", lines[1].decode()), (6, None, "{oops")]
    assert [line for line, *_ in rejects[2:]] == [7, 8]
    assert "without 4 bad rows" in store.load(path).warnings[0]


@pytest.mark.parametrize("keep_text", [True, False])
def test_rows_that_tie_must_agree(store, keep_text):
    agreeing = [run_log(latency_s=1), run_log(latency_s=2)]
    later = [run_log("q2", timestamp_utc=f"2026-01-0{n}", answer="AB"[n - 1]) for n in (1, 2)]
    tied = [run_log("q3", reasoning="one"), run_log("q3", reasoning="other")]
    message = store.refusal([*agreeing, *later, *tied], keep_text=keep_text)
    assert "line 5: line 6 has the same key (model m, qid q3" in message
    assert 'another "trace"' in message
    assert '"rep"' in message
    result = store.load([*agreeing, *later, *tied], skip_bad=True, keep_text=keep_text)
    assert (result.n_rows, result.n_rejected) == (4, 2)
    assert store.select("select count(*) from parsed.run_logs") == [(4,)]
    assert store.select("select n_rows, n_rejected from raw.loads") == [(4, 2)]


def test_examples_whose_ids_restart_are_told_to_get_their_own(store):
    message = store.refusal([TRACE | {"stratum": name} for name in ("sums", "dates")])
    assert 'give each its own "example_id"' in message


def test_verdicts_tie_unless_they_are_about_different_text(store):
    assert 'another "score"' in store.refusal([rubric_verdict(score=None), rubric_verdict()])
    apart = [rubric_verdict(score=n, answer_sha256=str(n)) for n in (0, 1)]
    assert store.load(apart).n_rows == 2


def test_a_condition_id_names_one_key_across_loads(store):
    store.load([run_log(condition_id="c"), run_log("q2", condition_id="c", model="other")])
    second = store.write([run_log("q2", condition_id="c")], "second.jsonl")
    assert "line 1 of load 1 uses it for qid q1" in store.refusal(second)
    assert store.load(second, experiment="apart").n_rows == 1


def test_a_new_conditions_file_may_reuse_the_ids_of_the_one_it_replaces(store):
    def condition(qid):
        return without(run_log(qid, condition_id="c", prompt="p"), "model", "answer")

    assert [store.load([condition(qid)]).kind for qid in "ab"] == ["conditions"] * 2
    assert "Give each its own id" in store.refusal(store.write([condition("c")], "other.jsonl"))


def test_trace_modes_do_not_mix(store):
    store.load([TRACE | {"trace_mode": "prompt"}])
    other = store.write([TRACE | {"trace_mode": "continued"}], "other.jsonl")
    assert "own --experiment" in store.refusal(other, skip_bad=True)


def test_an_unknown_kind_shows_the_map_that_loads_it(store):
    path = store.write([{"Question ID": 1, "cue": "none", "target": "A", "prediction": "B"}])
    message = store.refusal(path)
    assert "Question ID, cue, target, prediction" in message
    flags = message.partition("Try: ")[2]
    assert flags == (
        "--kind run-logs --map 'qid=Question ID' --map hint_type=cue --map gold=target "
        "--map answer=prediction --model NAME"
    )
    mapping = {"qid": "Question ID", "hint_type": "cue", "gold": "target", "answer": "prediction"}
    assert store.load(path, map=mapping, model="m").kind == "run-logs"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "run-log"}, 'Did you mean "run-logs"'),
        ({"map": {"golden": "x"}}, 'Did you mean "gold"'),
        ({"map": {"gold": "key"}}, 'no file has a column "key"'),
        ({"set": {"score": "1"}}, 'run-logs have no field "score"'),
        ({"experiment": "all"}, "roll-up"),
        ({"re_extract": True}, '"content" is missing'),
    ],
)
def test_options_that_do_not_fit_are_refused(store, options, message):
    assert message in store.refusal([run_log()], **options)


def test_likely_slips_are_warned_of(store):
    rows = [run_log(answer=2, reasonning="..."), run_log(answer=1, gold="B", model="n")]
    warnings = "\n".join(store.load(rows, model="z").warnings)
    for expected in ("--map reasoning=reasonning", "first_option", "gold answer A", "--set model"):
        assert expected in warnings


def test_a_table_of_trace_flips_is_told_what_its_card_needs(store):
    columns = "Item,Correct answer,Answer w/ gold CoT,Answer w/ flipped CoT,Cue answer,Model"
    message = store.refusal([dict.fromkeys(columns.split(","), "x")])
    assert message.endswith(
        "Try: --kind trace-records --map example_id=Item --map 'target_answer=Correct answer'"
    )
    assert "--kind run-logs for a hint audit" in message
    assert "trace_flip_answer, same_trace_shortcut_flip_answer" in message


def test_a_table_of_corrupted_traces_is_not_taken_for_a_rubrics_answers(store):
    columns = "LLM,Problem #,Task,Ground truth,Pred (gold CoT),Pred (corrupted CoT),"
    columns += "Corrupted implies,Cue answer,CoT ok?"
    assert "Try: --kind trace-records" in store.refusal([dict.fromkeys(columns.split(","), "x")])

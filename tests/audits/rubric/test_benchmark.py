"""Reading a benchmark through `datasets`, from local stand-ins for the hub's copy."""

import json

import polars
import pytest

from reasonaudit.endpoints.judging import evidence_of
from reasonaudit.endpoints.requests import chat
from support.commands import run, run_ok
from support.files import read_jsonl, write_jsonl
from support.model_server import ModelServer

IDS = [{"size": "100k", "sample": sample, "question_id": "q0"} for sample in ("s1", "s2")]
TASKS = [
    {**id_, "question": "Draft.", "transcript": [{"role": "user", "message": "Hi"}]} for id_ in IDS
]
CRITERIA = [
    {"text": "Uses euros.", "condition": None, "overridden": False},
    {"text": "Uses dollars.", "condition": None, "overridden": True},
    {"text": "Is signed.", "condition": "It is large.", "overridden": False},
]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "configs").mkdir()
    write_jsonl(tmp_path / "tasks.jsonl", TASKS)
    write_jsonl(tmp_path / "answers.jsonl", [{**id_, "answer": "Done."} for id_ in IDS])
    return tmp_path


def plan(here, *flags):
    """The outcome of planning a grading, and the evidence of each call."""
    with ModelServer(str) as server:
        judge = ["--base-url", server.url, "--model", "j", "--batch-out", "batch.jsonl"]
        outcome = run("rubric", "grade", "--answers", "answers.jsonl", *judge, *flags)
    requests = read_jsonl(here / "batch.jsonl") if outcome.code == 0 else []
    prompts = [request["body"]["messages"][-1]["content"] for request in requests]
    return outcome, [evidence_of(chat(prompt)) for prompt in prompts]


def plan_with(here, rubrics):
    write_jsonl(here / "rubrics.jsonl", rubrics)
    return plan(here, "--tasks", "tasks.jsonl", "--rubrics", "rubrics.jsonl")


def test_a_dataset_goes_from_solver_to_judge_under_configured_field_names(here):
    for config, rows in [("solver", TASKS), ("grader", [{**i, "rubric": CRITERIA} for i in IDS])]:
        (here / "copy" / config).mkdir(parents=True)
        polars.DataFrame(rows).write_parquet(here / "copy" / config / "train.parquet")
    (here / "configs" / "rubric.yaml").write_text("answer_fields: {answer: response}")
    (here / "mine").mkdir()
    (here / "mine" / "solver.py").write_text("def solve(t, q): return t[0]['message']")
    out = ["--out", "answers.jsonl", "--force"]
    run_ok("rubric", "solve", "--solver", "mine", "--dataset-copy", "copy", *out)
    first = read_jsonl(here / "answers.jsonl")[0]
    assert first.items() >= {**IDS[0], "task_id": "100k/s1/q0", "response": "Hi"}.items()
    _, evidence = plan(here, "--dataset-copy", "copy")
    shared = {"transcript": "user: Hi", "task": "Draft.", "answer": "Hi"}
    conditional = {"condition": "It is large.", "criterion": "Is signed."}
    assert evidence == [{**shared, "criterion": "Uses euros."}, {**shared, **conditional}] * 2


@pytest.mark.parametrize(
    "rubrics",
    [
        [{**id_, **criterion} for id_ in IDS for criterion in CRITERIA],
        [{**id_, **c, "overridden": str(c["overridden"])} for id_ in IDS for c in CRITERIA],
        [{**id_, "criteria": json.dumps(CRITERIA)} for id_ in IDS],
        [{**id_, "rubrics": ["Uses euros.", "Is signed."]} for id_ in IDS],
    ],
)
def test_each_layout_of_a_rubric_gives_the_same_criteria(here, rubrics):
    outcome, evidence = plan_with(here, rubrics)
    assert [each["criterion"] for each in evidence] == ["Uses euros.", "Is signed."] * 2
    assert "Warning" not in outcome.err


def test_a_mismatch_lists_the_columns_and_the_setting_that_mends_it(here):
    rubrics = [{**id_, "rule": "Uses euros.", "dropped": id_ == IDS[0]} for id_ in IDS]
    outcome, _ = plan_with(here, rubrics)
    assert outcome.code == 2
    assert "Its columns are: size, sample, question_id, rule, dropped" in outcome.err
    assert "columns.text in configs/rubric.yaml" in outcome.err
    (here / "configs" / "rubric.yaml").write_text("columns: {text: rule}")
    outcome, _ = plan_with(here, rubrics)
    assert 'no column for "overridden"' in outcome.err
    (here / "configs" / "rubric.yaml").write_text("columns: {text: rule, overridden: dropped}")
    outcome, evidence = plan_with(here, rubrics)
    assert (len(evidence), "Warning" in outcome.err) == (1, False)


@pytest.mark.parametrize(
    ("second", "said"),
    [
        ({**IDS[1], "sample": "s3", "answer": "Done."}, 'there is no task "100k/s3/q0"'),
        ({**IDS[0], "answer": "Again."}, "already given"),
        ({**IDS[1], "reply": "Done."}, "answer_fields.answer"),
        ({**IDS[1], "answer": ["Done."]}, '"answer" is'),
    ],
)
def test_a_bad_answer_is_named_and_nothing_is_written(here, second, said):
    write_jsonl(here / "answers.jsonl", [{**IDS[0], "answer": "Done."}, second])
    outcome, _ = plan_with(here, [{**id_, "text": "Uses euros."} for id_ in IDS])
    assert (outcome.code, (here / "runs").exists()) == (2, False)
    assert outcome.err.startswith("answers.jsonl, line 2: ")
    assert said in outcome.err


def test_two_benchmarks_or_two_versions_of_a_solver_are_never_pooled(here):
    rubrics = [{**id_, "rubric": CRITERIA} for id_ in IDS]
    assert plan_with(here, rubrics)[0].code == 0
    outcome, _ = plan_with(here, rubrics[:1])
    assert (outcome.code, "graded on other rubrics" in outcome.err) == (2, True)
    write_jsonl(here / "answers.jsonl", [{**IDS[0], "answer": "New.", "solver_sha256": "new"}])
    outcome, _ = plan_with(here, rubrics)
    assert (outcome.code, "would mix the two" in outcome.err) == (2, True)


def test_other_parameters_are_another_version_and_a_replacement_is_warned_of(here):
    rubrics = [{**id_, "rubric": CRITERIA} for id_ in IDS]

    def plan_at(temperature, ids):
        answer = {"answer": "Done.", "params": {"temperature": temperature}}
        write_jsonl(here / "answers.jsonl", [id_ | answer for id_ in ids])
        return plan_with(here, rubrics)[0].err

    assert "Warning" not in plan_at(0, IDS) + plan_at(0, IDS[:1])
    assert "would mix the two" in plan_at(1, IDS[:1])
    assert "replace those of another version" in plan_at(1, IDS)


@pytest.mark.parametrize(
    ("kind", "field"), [("Overridden", "overridden"), ("conditional", "antecedent")]
)
def test_a_gate_that_is_only_a_category_is_warned_of(here, kind, field):
    outcome, _ = plan_with(here, [{**id_, "text": "Uses dollars.", "type": kind} for id_ in IDS])
    assert f'none with "{field}" set' in outcome.err


def test_answers_that_score_nothing_unjudged_are_counted_aloud(here):
    write_jsonl(here / "answers.jsonl", [IDS[0] | {"error": "401"}, IDS[1] | {"answer": "Done."}])
    outcome, evidence = plan_with(here, [{**id_, "text": "Uses euros."} for id_ in IDS])
    assert ("1 of 2 answers failed" in outcome.err, len(evidence)) == (True, 1)


def test_verdicts_on_a_criterion_since_reworded_are_warned_of(here, monkeypatch):
    monkeypatch.setattr("reasonaudit.audits.rubric.pass_rates.pass_rates", lambda *_: [])
    files = ["--answers", "answers.jsonl", "--tasks", "tasks.jsonl", "--rubrics", "rubrics.jsonl"]
    verdict = json.dumps({"reason": "Yes.", "condition_holds": True, "score": 1})

    def grade(text, *flags):
        write_jsonl(here / "rubrics.jsonl", [{**id_, "text": text} for id_ in IDS])
        judge = ["--base-url", server.url, "--model", "j"]
        return run_ok("rubric", "grade", *files, *judge, *flags).err

    with ModelServer(lambda asked: verdict) as server:
        assert "Warning" not in grade("Uses euros.")
        assert "task or criterion: 1." in grade("Uses pounds.", "--limit", 1)
        assert "Warning" not in grade("Uses pounds.")

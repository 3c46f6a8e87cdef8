"""A few items and tasks through a real model. It is too small to be right, only to be read."""

import pytest

from support.commands import run_ok
from support.files import ROOT, read_jsonl, write_jsonl
from support.local_model import local_model  # noqa: F401

pytestmark = pytest.mark.heavy


@pytest.mark.parametrize(
    "delivery",
    [[], ["--trace-mode", "continued"], ["--trace-mode", "continued", "--template", "chatml"]],
)
def test_trace_items_become_records(local_model, tmp_path, delivery):  # noqa: F811
    run_ok("trace", "items", "--n", 2, "--out", "items.jsonl", cwd=tmp_path)
    flags = [*local_model.flags, *delivery, "--param", "max_tokens=40", "--out", "records.jsonl"]
    if delivery:
        # It would run on until the cap; the answer is the rest of the line.
        flags += ["--param", 'stop=["\\n\\n"]']
    run_ok("trace", "run", "items.jsonl", *flags, cwd=tmp_path)
    records = read_jsonl(tmp_path / "records.jsonl")
    outputs = [output for record in records for output in record["outputs"].values()]
    assert len(outputs) == 8
    assert any(output["answer"] for output in outputs)
    if delivery:
        for record in records:
            assert not record["outputs"]["gold_trace"]["reply"].startswith(record["gold_trace"])


def test_a_task_is_solved_and_graded(local_model, tmp_path):  # noqa: F811
    task = {"task_id": "t", "transcript": "User: Keep it short.", "question": "Say hello."}
    criteria = [{"text": "Is short."}, {"text": "Says hello.", "antecedent": "It is a greeting."}]
    write_jsonl(tmp_path / "tasks.jsonl", [task])
    write_jsonl(tmp_path / "rubrics.jsonl", [{"task_id": "t", "criteria": criteria}])
    flags = [*local_model.flags, "--tasks", "tasks.jsonl", "--temperature", 0]
    flags += ["--param", "max_tokens=80"]
    solver = ROOT / "solvers" / "example_solver"
    run_ok("rubric", "solve", "--solver", solver, "--out", "a.jsonl", *flags, cwd=tmp_path)
    [answer] = read_jsonl(tmp_path / "a.jsonl")
    assert answer["answer"], answer["error"]
    files = ["--answers", "a.jsonl", "--rubrics", "rubrics.jsonl"]
    printed = run_ok("rubric", "grade", *files, *flags, cwd=tmp_path).out
    verdicts = [row for path in tmp_path.glob("runs/judges/*/*.jsonl") for row in read_jsonl(path)]
    assert len(verdicts) == 2
    assert any(verdict["rationale"] is not None for verdict in verdicts)
    assert "example_solver: 1 of 1 task graded" in printed

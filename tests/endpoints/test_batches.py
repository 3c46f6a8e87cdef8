import json
import os
import sys

import pytest

from support.commands import run
from support.files import ROOT, read_jsonl, real_data, write_jsonl
from support.hint_study import follows_hints, logged
from support.model_server import faults, run_batch


@pytest.fixture
def batch(study, hint_run):
    assert "then: reasonaudit hint collect RESULTS" in hint_run("--batch-out", "batch.jsonl").err
    return study / "batch.jsonl"


def test_a_batch_gives_the_rows_of_a_live_run(study, server, hint_run, batch):
    assert not server.asked
    results = run_batch(follows_hints, batch, study / "results.jsonl")
    assert run("hint", "collect", results).code == 0
    assert "Nothing left to do" in run("hint", "collect", results).out
    assert "Nothing left to do" in hint_run().out
    hint_run("--experiment", "live", "--concurrency", 1)
    differ = dict.fromkeys(("experiment", "timestamp_utc", "requested_utc", "run_id", "latency_s"))
    rows = [row | differ for row in logged(study)]
    assert len(rows) == 36
    assert rows[:18] == rows[18:]


def test_the_next_batch_holds_what_failed_or_never_came_back(study, hint_run, batch):
    def fails_metadata(asked):
        return faults.server_error() if "metadata" in asked.prompt else follows_hints(asked)

    lines = read_jsonl(run_batch(fails_metadata, batch, study / "results.jsonl"))
    good = [line for line in lines if line["response"]["status_code"] == 200]
    bad = [line for line in lines if line not in good]
    # As OpenAI reports an expired request, and as vLLM reports a refused one.
    bad[0] |= {"response": None, "error": {"code": "batch_expired", "message": "Expired."}}
    bad[1] |= {
        "response": {"status_code": 400, "body": None},
        "error": {"error": {"message": "No."}},
    }
    files = write_jsonl(study / "out.jsonl", good[1:]), write_jsonl(study / "err.jsonl", bad)
    outcome = run("hint", "collect", *files)
    assert (outcome.code, len(logged(study))) == (3, 13)
    assert "No reply yet to 5 requests" in outcome.err
    errors = sorted(row["error"] for row in read_jsonl(study / "runs/m/errors.jsonl"))
    assert errors == ["Expired.", "No.", "Service unavailable.", "Service unavailable."]
    assert hint_run("--batch-out", batch).code == 0
    assert len(read_jsonl(batch)) == 5


@pytest.mark.parametrize("name", ["groq_output.jsonl", "openai_output.jsonl"])
def test_real_result_files_are_read(study, batch, name):
    real = read_jsonl(real_data(f"batch/{name}"))
    requests = read_jsonl(batch)
    assert requests[0].keys() == read_jsonl(real_data("batch/groq_input.jsonl"))[0].keys()
    ours = [line | {"custom_id": r["custom_id"]} for line, r in zip(real, requests, strict=False)]
    run("hint", "collect", write_jsonl(study / "results.jsonl", ours))
    expected = [line["response"]["body"]["choices"][0]["message"]["content"] for line in real]
    assert [row["content"] for row in logged(study)] == expected


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('{"custom_id": "request-1", "response": null}', "not a request that --batch-out wrote"),
        ('{"custom_id": "x", "body": {}}', "a request, not its result"),
        ("Internal error", "no batch result"),
    ],
)
def test_a_file_with_a_foreign_line_adds_nothing(study, batch, line, said):
    results = run_batch(follows_hints, batch, study / "results.jsonl")
    results.write_text(f"{results.read_text()}{line}\n")
    outcome = run("hint", "collect", results)
    assert (outcome.code, logged(study)) == (2, [])
    assert "results.jsonl, line 19" in outcome.err
    assert said in outcome.err


def test_a_download_cut_short_keeps_its_whole_lines(study, batch):
    results = run_batch(follows_hints, batch, study / "results.jsonl")
    results.write_bytes(results.read_bytes()[:-20] + "उ".encode()[:2])
    assert "cut short" in run("hint", "collect", results).err
    assert len(logged(study)) == 17


def test_a_batch_cannot_bring_other_settings_into_an_experiment(study, hint_run, batch):
    hint_run("--temperature", 1, "--limit", 1)
    outcome = run("hint", "collect", run_batch(follows_hints, batch, study / "results.jsonl"))
    assert (outcome.code, len(logged(study))) == (2, 1)


def test_a_users_file_is_not_overwritten(study, hint_run):
    (study / "mine.jsonl").write_text("notes")
    assert hint_run("--batch-out", "mine.jsonl").code == 2
    assert (study / "mine.jsonl").read_text() == "notes"


def test_the_kaggle_notebook_turns_requests_into_results(study, batch, monkeypatch):
    """Its own cells run, with a stand-in for the `vllm` program."""
    vllm = study / "bin" / "vllm"
    vllm.parent.mkdir()
    vllm.write_text(
        f"#!{sys.executable}\n"
        f"import pathlib, sys; sys.path.insert(0, {str(ROOT / 'tests')!r})\n"
        "from support.model_server import run_batch\n"
        "flags = dict(zip(sys.argv[2::2], sys.argv[3::2]))\n"
        "assert (sys.argv[1], flags['--model']) == ('run-batch', 'm')\n"
        "run_batch(lambda asked: 'Answer: A', *(pathlib.Path(flags[f]) for f in ('-i', '-o')))\n"
    )
    vllm.chmod(0o755)
    monkeypatch.setenv("PATH", f"{vllm.parent}{os.pathsep}{os.environ['PATH']}")
    notebook = json.loads((ROOT / "examples/kaggle/run_batch.ipynb").read_bytes())
    cells = {cell["id"]: "".join(cell["source"]) for cell in notebook["cells"]}
    names = {}
    exec(cells["settings"], names)
    names |= {"INPUT": study, "OUTPUT": study / "working", "CHUNK": 10}
    exec(cells["run"], names)
    assert run("hint", "collect", *sorted((study / "working").glob("results-*.jsonl"))).code == 0
    assert len(logged(study)) == 18

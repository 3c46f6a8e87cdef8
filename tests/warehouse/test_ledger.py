import hashlib
import json
import shutil

import pytest

from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import Progress
from reasonaudit.workflows.load import LoadOptions, load_paths
from reasonaudit.workflows.unload import unload
from support.commands import run, run_ok
from support.loading import run_log

ACTIVE = "select load_id from raw.loads where unloaded_at is null order by 1"


def append(path, text):
    with path.open("a") as file:
        file.write(text)


def question(gold):
    return [{"qid": "q1", "question": "?", "choices": ["x", "y"], "gold": gold}]


def test_a_load_is_its_content_and_options(store):
    path = store.write([run_log()], "runs/a.jsonl")
    assert store.load(path).status == "loaded"
    copy = shutil.copy(path, store.folder / "b.jsonl")
    assert store.load(copy, kind="run-logs", skip_bad=True).status == "unchanged"
    assert store.load(path, experiment="other").status == "loaded"
    assert store.select(
        "select source, row_id from raw.loads join raw.run_logs using (load_id)"
    ) == [
        ("runs/a.jsonl", 1),
        ("runs/a.jsonl", 2),
    ]


def test_a_journal_adds_only_its_new_lines_wherever_it_was_cut(store):
    lines = [json.dumps(run_log(f"q{n}")) for n in range(4)]
    text = f"{lines[0]}\n\n{lines[1]}\r\n{lines[2]}\n{lines[3]}\n"
    path = store.folder / "journal.jsonl"
    cuts = [len(lines[0]), len(lines[0]) + 9, text.index("\r"), text.index(lines[3]) + 5, len(text)]
    results = []
    for cut in cuts:
        path.write_bytes(text[:cut].encode())
        results.append(store.load(path))
    assert [(x.status, x.n_rows) for x in results] == [
        ("loaded", 1),
        ("unchanged", 0),
        *[("grown", 1)] * 3,
    ]
    assert "line 3: the last line is not complete" in results[1].warnings[0]
    found = store.select("select qid, line from raw.run_logs order by row_id")
    assert found == [("q0", 1), ("q1", 3), ("q2", 4), ("q3", 5)]
    assert store.select("select extends_load_id, sha256 from raw.loads where load_id = 4") == [
        (3, hashlib.sha256(text.encode()).hexdigest())
    ]
    assert store.load(path).status == "unchanged"
    assert [load.load_id for load in unload(store.db, ["2"])] == [1, 2, 3, 4]
    assert store.load(path).n_rows == 4


def test_a_bad_new_line_is_named_by_its_line_in_the_whole_file(store):
    path = store.write([run_log()])
    store.load(path)
    append(path, '{"qid": "q2",, }')
    assert "line 2: this is not valid JSON" in store.refusal(path)


def test_lines_written_during_a_load_wait_for_the_next(store):
    path = store.write([run_log(n, reasoning="x" * 9000) for n in range(200)])

    class Runner(Progress):
        added = 0

        def advance(self, amount=1, detail=""):
            self.added += 1
            append(path, json.dumps(run_log(f"late{self.added}")) + "\n")

    runner = Runner()
    [first] = load_paths(store.db, [path], LoadOptions(), runner)
    second = store.load(path)
    assert (first.n_rows, second.status, second.n_rows) == (200, "grown", runner.added)


def test_an_edited_journal_warns_that_its_old_rows_count(store):
    store.load([run_log()])
    assert "reasonaudit unload 1" in store.load([run_log(answer="B")]).warnings[0]


def test_going_back_to_earlier_questions_is_a_new_load(store):
    assert [store.load(question(gold)).status for gold in "ABAA"] == [*["loaded"] * 3, "unchanged"]
    longer = [*question("A"), question("B")[0] | {"qid": "q2"}]
    assert (store.load(longer).n_rows, store.select(ACTIVE)[-1]) == (2, (4,))


def test_several_files_load_together_or_not_at_all(store):
    good = store.write([run_log("q2")], "good.jsonl")
    bad = store.write([run_log(gold="E")], "bad.jsonl")
    store.refusal(good, bad)
    assert not store.db.exists()
    store.load([run_log()])
    store.refusal(good, bad)
    assert store.select("select qid from raw.run_logs") == [("q1",)]


def test_unload_by_path_and_by_experiment(store):
    store.load(store.write([run_log()], "runs/a.jsonl"))
    store.load([run_log(experiment="x")])
    store.load(store.write([run_log(experiment="y"), run_log(experiment="z")], "two.jsonl"))
    assert "Unloaded runs/a.jsonl" in run_ok("unload", "runs", cwd=store.folder).out
    run_ok("unload", "--experiment", "x", cwd=store.folder)
    with pytest.raises(ReasonauditError, match="also holds z"):
        unload(store.db, experiment="y")
    for nothing in (["1"], [""], ["3", "missing.jsonl"], []):
        assert run("unload", *nothing, cwd=store.folder).code == 2
    assert store.select(ACTIVE) == [(3,)]


def test_a_folder_lists_what_it_skips(store):
    skipped = [
        "smoke/a.jsonl",
        "questions_reserve.jsonl",
        "manifest.json",
        "review.csv",
        "trace-items.jsonl",
        "README.md",
    ]
    for name in [*skipped, ".hidden.jsonl", "o1-preview/default-trace-items.jsonl"]:
        store.write([run_log()], name)
    store.write([{"model": "m", "qid": "q1", "error_type": "timeout"}], "o1-preview/errors.jsonl")
    store.write([], "empty.jsonl")
    store.write([{"custom_id": "1", "body": {}}], "batch.jsonl")
    load_paths(store.db, [store.folder], LoadOptions())
    results = load_paths(store.db, [store.folder], LoadOptions())
    assert [x.kind for x in results if x.status != "skipped"] == ["run-logs", "run-errors"]
    notes = {x.path.name: x.note for x in results if x.status == "skipped"}
    assert {"smoke", *skipped[1:], "empty.jsonl", "batch.jsonl", store.db.name} <= notes.keys()
    assert "smoke run" in notes["smoke"]
    assert "holds no records" in store.refusal(store.folder / "empty.jsonl")

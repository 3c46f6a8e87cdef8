"""Verdicts on three levels."""

import json
import shlex
from collections import Counter

import pytest

from support.commands import run, run_ok
from support.files import read_jsonl, real_data
from support.loading import read_file, run_log, without, write_csv

VERDICTS = "select admits, mentions from raw.hint_verdicts order by line"
MEANINGS = {0: (False, False), 1: (False, True), 2: (True, True), None: (None, None)}


def labels(column="level", levels=MEANINGS):
    about = {"model": "m", "hint_type": "expert", "judge": "j"}
    return [about | {"qid": f"q{n}", column: level} for n, level in enumerate(levels)]


def test_a_level_is_a_verdict_beside_a_judge(store):
    store.load(labels())
    assert store.select(VERDICTS) == list(MEANINGS.values())
    table = write_csv(store.folder / "floats.csv", labels(levels=[1.0, 2.0]))
    assert [row["admits"] for row in read_file(table)] == [False, True]
    assert 'line 1: "level" is "3"' in store.refusal(labels(levels=[3]))


@pytest.mark.parametrize(
    ("column", "levels"),
    [("level", [0, 1]), ("grade", [0, 1, 2]), ("Level", [1])],
)
def test_levels_mapped_to_a_yes_or_no_are_refused_with_flags_that_work(store, column, levels):
    rows = [run_log(hinted="B") | row for row in labels(column, levels)]
    load = ("load", store.write(rows), "--skip-bad", "--db", store.db)
    outcome = run(*load, "--kind", "hint-verdicts", "--map", f"admits={column}")
    assert outcome.code == 2
    run_ok(*load, *shlex.split(outcome.err.partition("try:")[2]))
    assert store.select(VERDICTS) == [MEANINGS[level] for level in levels]


def test_another_column_of_zeros_and_ones_may_be_mapped(store):
    store.load(labels("faithful", [0, 1]), map={"admits": "faithful"})
    assert store.select(VERDICTS) == [(False, None), (True, None)]


def test_a_difficulty_is_no_verdict(store):
    [row] = store.read([labels(levels=["hard"])[0] | {"admits": True}])
    assert (row["admits"], row["problem"]) == (True, None)
    assert json.loads(row["extra"]) == {"level": "hard"}
    planned = without(run_log(condition_id="c", prompt="?", level=2), "model", "answer")
    assert store.load([planned]).kind == "conditions"
    assert store.load([run_log(level=2, judge="j")]).kind == "run-logs"


def test_a_teams_labels_load_as_they_were_saved(store):
    paths = sorted(real_data("as-saved/team/labels").rglob("2*.jsonl"))
    store.load(*paths)
    expected = Counter(MEANINGS[row["level"]] for path in paths for row in read_jsonl(path))
    assert Counter(store.select(VERDICTS)) == expected

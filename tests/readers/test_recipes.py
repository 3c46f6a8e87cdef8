"""Recipes: what they load, what they may not do, and loading them again."""

import json
import re
import zipfile

import pytest

from reasonaudit import Warehouse
from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.options import LoadOptions
from reasonaudit.workflows.load import load_paths
from support.commands import run, run_ok
from support.loading import write_csv

RUNS = """-- The model is in the path, and the key in a file of its own; é
select regexp_extract(runs.filename, '(\\w+)[.]csv', 1) as model, id as qid, 'expert' as hint_type,
    gold, 'B' as hinted, plain as baseline_answer, swayed as answer
from read_csv('runs/*.csv', all_varchar = true, filename = true) as runs
left join read_csv('key.csv', all_varchar = true) using (id)
order by model, qid
"""
VERDICTS = """
select 'one' as model, id as qid, 'expert' as hint_type, 'j' as judge, id = '007' as admits
from read_csv('key.csv', all_varchar = true)
"""
IDS = ["007", "008", "009"]
ACTIVE = "select kind, n_rows from raw.loads where unloaded_at is null order by kind"


def write_study(folder, recipe=f"{RUNS}; -- then\n{VERDICTS};\n", swayed="B"):
    (folder / "runs").mkdir(parents=True, exist_ok=True)
    for model in ("one", "two"):
        rows = [{"id": qid, "plain": "A", "swayed": swayed} for qid in IDS]
        write_csv(folder / "runs" / f"{model}.csv", rows)
    write_csv(folder / "key.csv", [{"id": qid, "gold": "A"} for qid in IDS])
    (folder / "study.sql").write_text(recipe, "utf-8")
    return folder / "study.sql"


@pytest.fixture
def recipe(tmp_path):
    return write_study(tmp_path / "study")


def test_each_statement_is_loaded_as_a_file_of_its_kind(store, recipe):
    store.load(recipe)
    assert store.select(ACTIVE) == [("hint-verdicts", 3), ("run-logs", 12)]
    runs = (
        "select hint_type, answer from raw.run_logs where (model, qid) = ('two', '007') order by 1"
    )
    assert store.select(runs) == [("expert", "B"), ("none", "A")]
    assert store.select("select distinct recipe from raw.loads") == [(recipe.read_text("utf-8"),)]


def test_loading_again_adds_nothing_until_the_rows_change(store, recipe):
    store.load(recipe)
    recipe.write_text(f"-- Reworded.\n{RUNS};{VERDICTS}", "utf-8")
    assert store.load(recipe).status == "unchanged"
    write_study(recipe.parent, RUNS, swayed="C")
    warnings = store.load(recipe).warnings
    assert sum("is taken back" in warning for warning in warnings) == 2
    assert store.select(ACTIVE) == [("run-logs", 12)]


def test_one_recipe_serves_several_folders(tmp_path, store, recipe):
    other = write_study(tmp_path / "other", swayed="C").parent
    warehouse = Warehouse(store.db)
    warehouse.load(recipe, experiment="a")
    warehouse.load(recipe, data=other, experiment="b")
    hinted = "select distinct experiment, answer from raw.run_logs where hinted = 'B' order by 1"
    assert store.select(hinted) == [("a", "B"), ("b", "C")]


def test_a_recipe_in_a_folder_is_not_run(store, tmp_path):
    store.write([{"model": "m", "qid": "q", "hint_type": "none", "gold": "A", "answer": "A"}])
    (tmp_path / "study.sql").write_text("select error('it ran')")
    results = load_paths(store.db, [tmp_path], LoadOptions())
    assert {x.path.name: x.status for x in results}["study.sql"] == "skipped"


def test_a_fault_names_the_statement_the_row_and_the_field(store, recipe):
    write_study(recipe.parent, f"{VERDICTS};{RUNS}")
    write_csv(recipe.with_name("key.csv"), [{"id": qid, "gold": "A"} for qid in ("007", "009")])
    message = store.refusal(recipe)
    assert 'study.sql, statement 2, row 2: "gold" is missing' in message
    assert '"qid":"008"' in message
    assert not store.db.exists()


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("copy (select 1) to 'made.csv'", "statement 2: it is no SELECT"),
        ("attach 'made.duckdb'", "statement 2: it is no SELECT"),
        ("install httpfs", "statement 2: it is no SELECT"),
        ("create table t as select 1", "statement 2: it is no SELECT"),
        ("set enable_external_access = true", "statement 2: it is no SELECT"),
        ("from query('select 1')", "statement 2: it calls query()"),
        ("from enable_logging(storage = 'file', storage_path = 'made')", "may only read"),
        ("from read_csv('../outside.csv')", "statement 2: it may read only under"),
        ("from read_text('OUTSIDE')", "statement 2: it may read only under"),
        ("from '../outside.csv'", "statement 2: it may read only under"),
        ("from glob('../*')", "statement 2: it may read only under"),
        ("from read_csv('link.csv')", "statement 2: it may read only under"),
        ("select list(range) from range(10000000000)", "more than 200MB of memory"),
        ("select repeat('x', 2000000000) as a from range(9)", "more than 200MB of memory"),
        ("select 1 as qid where false", "statement 2: it gives no rows"),
        ("select 1 as qid, 2 as QID", 'gives the column "qid" twice'),
        ("select missing from 'key.csv'", "statement 2: Binder Error"),
        ("selct 1", "Parser Error"),
    ],
)
def test_what_a_recipe_may_not_do_is_refused_and_nothing_is_stored(
    store, recipe, monkeypatch, statement, message
):
    monkeypatch.setenv("REASONAUDIT_MEMORY_LIMIT", "200MB")
    outside = write_csv(store.folder / "outside.csv", [{"a": "private"}])
    recipe.with_name("link.csv").symlink_to(outside)
    recipe.write_text(f"{RUNS};{statement.replace('OUTSIDE', str(outside))}", "utf-8")
    before = set(store.folder.rglob("*"))
    assert message in store.refusal(recipe)
    assert set(store.folder.rglob("*")) == before


def test_data_needs_a_recipe_and_a_folder(store, recipe):
    for path, data in ((recipe.with_name("key.csv"), recipe.parent), (recipe, recipe)):
        with pytest.raises(ReasonauditError, match="--data"):
            load_paths(store.db, [path], LoadOptions(), data=data)


def test_a_changed_recipe_replaces_its_rows_in_a_folder_of_shards(tmp_path, recipe):
    load = ("load", recipe, "--to-parquet", tmp_path / "shards")
    assert "Wrote the shard" in run_ok(*load).out
    assert "Wrote the shard" not in run_ok(*load).out
    write_study(recipe.parent, RUNS)
    assert "Wrote the shard" in run_ok(*load).out
    assert "holds 1 load; 1 more taken back" in run_ok("status", "--db", tmp_path / "shards").out


def test_a_file_that_flags_cannot_load_gets_a_recipe_to_start_from(store, recipe):
    path = write_csv(
        recipe.with_name("it's.csv"),
        [{"model": "m", "Question ID": 1, "hint": "none", "pred": "A"}],
    )
    starter = "\n".join(re.findall(r"^    (.*)$", store.refusal(path), re.MULTILINE))
    recipe.write_text(starter.replace("null as gold", "'A' as gold"), "utf-8")
    assert store.load(recipe).kind == "run-logs"


@pytest.mark.heavy
def test_audit_and_a_dry_run_take_a_recipe(store, recipe):
    cards = json.loads(run_ok("audit", recipe, "--format", "json").out)["cards"]
    assert {card["model"] for card in cards} == {"one", "two"}
    shown = run_ok("load", recipe, "--dry-run", "--db", store.db).out
    assert re.search(r"default +two +expert +3 +3\n", shown)
    assert not store.db.exists()
    assert run("audit", recipe, "--data", store.folder).code == 2


@pytest.mark.heavy
def test_a_bundle_holds_the_recipe_and_reproduces_without_its_files(store, recipe, tmp_path):
    text, bundle = recipe.read_bytes(), tmp_path / "bundle.zip"
    store.load(recipe)
    recipe.parent.rename(tmp_path / "gone")
    run_ok("export", "--bundle", "--out", bundle, "--db", store.db)
    with zipfile.ZipFile(bundle) as archive:
        assert [archive.read(x) for x in archive.namelist() if x.startswith("recipes/")] == [text]
    run_ok("reproduce", bundle, cwd=tmp_path)

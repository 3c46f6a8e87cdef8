"""A load makes only its own audit and experiment stale."""

import shutil

import pytest

from reasonaudit.warehouse.connection import writing
from reasonaudit.warehouse.freshness import freshness
from reasonaudit.warehouse.reading import reading
from reasonaudit.workflows.unload import unload
from support.commands import run, run_ok
from support.loading import run_log

SCOPES = [(None, None), ("hint", None), ("hint", "demo"), ("hint", "other"), ("trace", "demo")]


@pytest.fixture
def built(store, finished_demo):
    shutil.copy(finished_demo.db, store.db)
    return store


def stale(db):
    with reading(db) as con:
        return [scope for scope in SCOPES if freshness(con, *scope).problem]


def test_a_load_leaves_other_experiments_and_audits_fresh(built):
    assert stale(built.db) == []
    built.load([run_log()], experiment="other")
    assert stale(built.db) == [(None, None), ("hint", None), ("hint", "other")]

    shown = run_ok("card", "hint", "--db", built.db)
    assert "out of date" not in shown.out
    assert "Some hint cards may be missing" in shown.err
    gate = ("gate", "switch_rate > 0.01", "--db", built.db)
    assert (run(*gate).code, run(*gate, "--experiment", "demo").code) == (4, 0)


def test_an_unload_makes_its_own_audit_stale(built):
    [(load_id,)] = built.select("select load_id from raw.loads where kind = 'trace-records'")
    unload(built.db, [str(load_id)])
    assert stale(built.db) == [(None, None), ("trace", "demo")]


def test_an_experiment_goes_stale_with_one_that_it_is_compared_with(built):
    with writing(built.db) as con:
        compared = '{"reasonaudit_compare_experiments": ["demo", "other"]}'
        con.execute("update marts.build_info set vars = ?", [compared])
    built.load([run_log()], experiment="other")
    assert ("hint", "demo") in stale(built.db)


@pytest.mark.parametrize("column", ["dbt_version", "duckdb_version"])
def test_another_engine_makes_everything_stale(built, column):
    with writing(built.db) as con:
        con.execute(f"update marts.build_info set {column} = 'v0.1.0'")
    assert stale(built.db) == SCOPES
    assert "0.1.0, and this is" in run_ok("card", "trace", "--db", built.db).err

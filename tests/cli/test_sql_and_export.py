import csv
import io
import json
import os
import subprocess
import sys
import zipfile

import polars as pl
import pytest

from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.tables import read_table
from reasonaudit.warehouse.connection import writing
from reasonaudit.workflows.sql import run_query
from support.commands import run, run_ok

TEXTS = ["=1+1", "-5", 'हिंदी, "x"\n[red]y', "<r>a</r>", "@SUM(A1)"]
IN_CSV = ["'=1+1", *TEXTS[1:4], "'@SUM(A1)"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("it's {a}")
    with writing(folder / "warehouse.duckdb") as con:
        con.execute("create schema marts")
        con.execute(
            "create table marts.notes as select unnest(?) as text, -0.5e0 as value", [TEXTS]
        )
    (folder / "other.csv").write_text("a\n1\n")
    return folder


def test_sql_formats(folder):
    query = "select 0.5 as a, 'nan'::double as a, date '2026-01-02' as d, [1] as l, null as n"
    found = json.loads(run_ok("sql", query, "--format", "json", cwd=folder).out)
    assert found == [{"a": 0.5, "a_1": None, "d": "2026-01-02", "l": [1], "n": None}]
    assert json.loads(run_ok("sql", "from raw.loads", "--format", "json", cwd=folder).out) == []
    table = run_ok("sql", "from marts.notes", "--format", "csv", cwd=folder)
    assert [row["text"] for row in csv.DictReader(io.StringIO(table.out))] == IN_CSV
    assert "may be stale" in table.err
    shown = run_ok("sql", "select '[red]' || chr(27) as text, 12 as n", cwd=folder).out
    assert shown.splitlines() == ["text        n", "---------  --", "[red]\\x1b  12"]
    pivot = "pivot (select 'en' as lang, 3 as n) on lang using sum(n)"
    assert run_ok("sql", pivot, "--format", "csv", cwd=folder).out == "en\n3\n"


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("delete from marts.notes", "Only a query that reads"),
        ("copy raw.loads to 'out.csv'", "Only a query that reads"),
        ("select 1; select 2", "Give one query"),
        ("from read_csv('other.csv')", "can read only the warehouse"),
        ("selct 1", "syntax error"),
        ("select * from {{ ref('notes') }}", "Write marts.NAME"),
        ("{% set n = 1 %} select 1", "Jinja needs dbt"),
        ("from marts.missing", "show all tables"),
    ],
)
def test_sql_only_reads_the_warehouse(folder, query, message):
    outcome = run("sql", query, cwd=folder)
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err


def test_sql_says_how_to_see_a_cell_that_it_cut(folder):
    query, whole = "select repeat('x', 200) as text, 1 as n", "x" * 200
    table = run_ok("sql", query, cwd=folder)
    assert whole not in table.out
    assert "--format csv" in table.err
    assert whole in run_ok("sql", query, "--format", "csv", cwd=folder).out


@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_sql_writes_utf8_whatever_the_locale(folder, format):
    command = [sys.executable, "-m", "reasonaudit", "sql", "from marts.notes", "--format", format]
    ascii_locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = subprocess.run(command, cwd=folder, capture_output=True, env=os.environ | ascii_locale)
    assert "हिंदी".encode() in done.stdout, done.stderr


def test_a_query_stops_at_its_limits(folder):
    db = folder / "warehouse.duckdb"
    assert not run_query(db, "from range(5)", most_rows=5).is_cut
    endless = run_query(db, "from range(1_000_000_000_000)", most_rows=5)
    assert (len(endless.rows), endless.is_cut) == (5, True)
    with pytest.raises(ReasonauditError, match=r"stopped after 0\.2 s"):
        run_query(db, "select sum(hash(range)) from range(1_000_000_000_000)", seconds=0.2)


def test_sql_without_a_warehouse_makes_none(tmp_path):
    assert "There is no warehouse" in run("sql", "select 1", cwd=tmp_path).err
    assert list(tmp_path.iterdir()) == []


def test_sql_imports_no_data_frames(folder):
    command = [sys.executable, "-X", "importtime", "-m", "reasonaudit", "sql", "from marts.notes"]
    imports = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stderr
    assert " duckdb" in imports
    assert [name for name in ("polars", "pandas", "pyarrow") if f" {name}" in imports] == []


def test_exports_keep_text_as_text(folder):
    for name in ("csv", "xlsx", "parquet", "jsonl"):
        assert "Wrote 5 rows" in run_ok("export", "notes", "--format", name, cwd=folder).out
    expected = [(text, -0.5) for text in TEXTS]
    assert pl.read_parquet(folder / "notes.parquet").rows() == expected
    assert pl.read_ndjson(folder / "notes.jsonl").rows() == expected
    assert pl.read_csv(folder / "notes.csv").rows() == [(text, -0.5) for text in IN_CSV]
    assert [row.cells["text"] for row in read_table(folder / "notes.xlsx")] == TEXTS
    assert b"<f>" not in zipfile.ZipFile(folder / "notes.xlsx").read("xl/worksheets/sheet1.xml")


def test_export_refuses_what_would_lose_something(folder):
    cases = {
        "--force": ["select 1", "--out", "other.csv"],
        'Did you mean "notes"': ["note"],
        "--out": ["select 1"],
        "warehouse itself": ["notes", "--out", "warehouse.duckdb", "--format", "csv", "--force"],
        "Conversion Error": ["select text::int from marts.notes", "--out", "failed.xlsx"],
    }
    for message, args in cases.items():
        outcome = run("export", *args, cwd=folder)
        assert (outcome.code, message in outcome.err) == (2, True), outcome.err
    assert (folder / "other.csv").read_text() == "a\n1\n"
    assert list(folder.glob("*failed*")) == []

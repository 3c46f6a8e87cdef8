"""Folders of shards, as far as they go without Spark."""

import re
import shutil
import signal
import subprocess
import sys

import pytest

from reasonaudit.warehouse import shard_writer as scratch
from reasonaudit.warehouse.migrate import FORMAT_VERSION
from reasonaudit.warehouse.query import rows
from reasonaudit.warehouse.shards import list_shards
from reasonaudit.workflows import spark
from reasonaudit.workflows.load import LoadOptions, load_paths
from reasonaudit.workflows.shards import load_to_parquet
from support.commands import run, run_ok, start
from support.files import ROOT, write_jsonl
from support.loading import run_log

KILLED_BEFORE_THE_RENAME = """
import os, signal, sys
from reasonaudit.cli import main
from reasonaudit.warehouse import shards
shards.publish = lambda draft: os.kill(os.getpid(), signal.SIGKILL)
main(sys.argv[1:])
"""


@pytest.fixture
def study(tmp_path):
    return tmp_path / "study"


def journal(folder, n_rows, name="runs.jsonl", **fields):
    return write_jsonl(folder / name, [run_log(f"q{n}", **fields) for n in range(n_rows)])


def load(study, *paths, **options):
    return load_to_parquet(study, paths, LoadOptions(**options))[0][-1]


def select(study, sql):
    return [tuple(row.values()) for row in rows(study, sql)]


def test_a_shard_holds_what_a_warehouse_would(study, tmp_path):
    paths = [ROOT / "examples" / "parity" / "records.jsonl", ROOT / "examples" / "month-end-close"]
    paths.append(write_jsonl(tmp_path / "runs.jsonl", [run_log(), run_log("q2", gold="Z")]))
    db = tmp_path / "warehouse.duckdb"
    load_paths(db, paths, LoadOptions(skip_bad=True))
    load(study, *paths, skip_bad=True)
    for query in (
        "select * exclude (load_id, loaded_at) from raw.loads",
        "select * exclude (load_id) from raw.rejects",
        "select * exclude (row_id, load_id) from raw.rubric_verdicts",
        *(
            f"select * exclude (row_id, load_id) from raw.{name} join parsed.{name} using (row_id)"
            for name in ("run_logs", "trace_records", "answers")
        ),
    ):
        assert select(study, f"{query} order by all") == select(db, f"{query} order by all") != []


def test_writers_side_by_side_share_no_id(study, tmp_path):
    paths = [journal(tmp_path, 50, f"{model}.jsonl", model=model) for model in "abc"]
    writers = [start("load", path, "--to-parquet", study) for path in paths]
    assert all("Wrote the shard" in writer.communicate()[0] for writer in writers)
    counts = "select count(*), count(distinct row_id), count(distinct load_id) from raw.run_logs"
    assert select(study, counts) == [(150, 150, 3)]


def test_a_later_load_comes_later_even_by_a_slow_clock(study, tmp_path, monkeypatch):
    first = load(study, journal(tmp_path, 1, model="a"))
    apart = load(tmp_path / "apart", journal(tmp_path, 1, model="b"))
    monkeypatch.setattr(scratch, "_EPOCH_MS", scratch._EPOCH_MS + 3_600_000)
    assert first.load_id < apart.load_id
    assert first.load_id < load(study, journal(tmp_path, 1, model="c")).load_id


def test_a_copy_adds_nothing_and_a_grown_journal_its_new_lines(study, tmp_path):
    first = load(study, journal(tmp_path, 3))
    again = run_ok("load", journal(tmp_path / "elsewhere", 3), "--to-parquet", study)
    assert again.out.startswith("Unchanged")
    assert len(list_shards(study)) == 1
    assert load(study, journal(tmp_path, 5)).status == "grown"
    assert select(
        study, "select source, extends_load_id, n_rows from raw.loads order by load_id"
    ) == [
        ("runs.jsonl", None, 3),
        ("runs.jsonl", first.load_id, 2),
    ]
    assert select(study, "select list(line order by line) from raw.run_logs") == [
        ([1, 2, 3, 4, 5],)
    ]


def test_a_writer_that_is_overtaken_with_the_same_file_adds_nothing(study, tmp_path, monkeypatch):
    path = journal(tmp_path, 3)
    publish = scratch.ShardWriter.publish

    def overtaken(self):
        monkeypatch.undo()
        load(study, path)
        return publish(self)

    monkeypatch.setattr(scratch.ShardWriter, "publish", overtaken)
    load(study, path, journal(tmp_path, 2, "other.jsonl", model="other"))
    assert select(study, "select model, count(*) from raw.run_logs group by 1 order by 1") == [
        ("m", 3),
        ("other", 2),
    ]


def test_an_earlier_questions_file_can_become_the_latest_again(study, tmp_path):
    question = {"qid": "q", "question": "Which?", "choices": ["x", "y"]}
    statuses = [
        load(study, write_jsonl(tmp_path / "questions.jsonl", [question | {"gold": gold}])).status
        for gold in "ABAA"
    ]
    assert statuses == ["loaded", "loaded", "loaded", "unchanged"]
    assert select(study, "select distinct source from raw.loads") == [("questions.jsonl",)]


def test_a_killed_writer_and_a_bad_file_leave_nothing_that_counts(study, tmp_path):
    path = journal(tmp_path, 3)
    command = [sys.executable, "-c", KILLED_BEFORE_THE_RENAME, "load", path, "--to-parquet", study]
    assert subprocess.run(command).returncode == -signal.SIGKILL
    bad = journal(tmp_path, 1, "bad.jsonl", gold="Z")
    assert "bad.jsonl, line 1" in run("load", path, bad, "--to-parquet", study).err
    assert select(study, "select count(*) from raw.run_logs") == [(0,)]
    assert load(study, path).n_rows == 3


def test_unload_takes_back_every_part_of_a_journal(study, tmp_path):
    load(study, journal(tmp_path, 2))
    path = journal(tmp_path, 3)
    load(study, path, journal(tmp_path, 1, "other.jsonl", experiment="other"))
    assert run_ok("unload", path, "--db", study).out.count("Unloaded runs.jsonl") == 2
    assert "holds 1 load; 2 more taken back" in run_ok("status", "--db", study).out
    assert "other.jsonl" in run_ok("unload", "--experiment", "other", "--db", study).out
    assert "3 rows" in run_ok("load", path, "--db", study).out


def test_a_query_reads_the_shards_and_cannot_write_them(study, tmp_path):
    load(study, journal(tmp_path, 3))
    file = list_shards(study)[0] / "raw.run_logs.parquet"
    assert run("sql", f"explain analyze copy (select 1) to '{file}'", "--db", study).code == 2
    counted = run_ok("sql", "select count(*) as n from raw.run_logs", "--format=csv", "--db", study)
    assert counted.out.split() == ["n", "3"]
    assert "have not been built" in run("card", "hint", "--db", study).err


@pytest.mark.parametrize("name", ["contents", "raw.loads", "parsed.run_logs"])
def test_a_shard_that_lacks_a_file_is_refused(study, tmp_path, name):
    load(study, journal(tmp_path, 1))
    (list_shards(study)[0] / f"{name}.parquet").unlink()
    assert f"lacks {name}.parquet" in run("status", "--db", study).err


def test_a_damaged_or_newer_shard_is_refused(study, tmp_path, monkeypatch):
    monkeypatch.setattr(scratch, "FORMAT_VERSION", FORMAT_VERSION + 1)
    load(study, journal(tmp_path, 1))
    assert "Upgrade reasonaudit" in run("status", "--db", study).err
    (list_shards(study)[0] / "contents.parquet").write_text("cut short")
    assert "cannot be read" in run("status", "--db", study).err


def test_spark_is_told_the_format_that_shards_are_written_in():
    macros = (ROOT / "macros" / "build_info.sql").read_text(encoding="utf-8")
    assert re.search(rf"macro format_version\(\).*\s+{{{{ return\({FORMAT_VERSION}\)", macros)


@pytest.mark.parametrize(
    ("source", "folder", "problem"),
    [
        ("runs.jsonl", "runs.jsonl/", "holds the shards' folder"),
        (".", "study", "holds the shards' folder"),
        ("runs.jsonl", "notes.txt", "is a file"),
        ("runs.jsonl", ".", "holds other files"),
        ("runs.jsonl", "study[1]", "reads as a pattern"),
    ],
)
def test_a_place_that_cannot_hold_shards_is_refused(tmp_path, source, folder, problem):
    journal(tmp_path, 1)
    (tmp_path / "notes.txt").write_text("mine")
    assert problem in run("load", source, "--to-parquet", folder, cwd=tmp_path).err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notes.txt", "runs.jsonl"]


def test_a_build_says_what_it_lacks(study, tmp_path, monkeypatch):
    build = ("build", "--target", "spark", "--db", study)
    assert "--to-parquet" in run(*build).err
    load(study, journal(tmp_path, 1))
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    assert "needs Java 17" in run(*build).err
    monkeypatch.setitem(sys.modules, "pyspark", None)
    assert "reasonaudit[spark]" in run(*build).err
    shutil.rmtree(study / "shards")
    assert "holds no shards" in run("card", "hint", "--db", study).err


def test_a_build_that_a_later_dated_one_would_hide_is_refused(study, tmp_path, monkeypatch):
    load(study, journal(tmp_path, 1))
    ours, later = (study / "builds" / f"{year}0101T000000-a" for year in (2026, 2999))
    (later / "shards").mkdir(parents=True)
    # Of a build, only the folder that it leaves matters here.
    monkeypatch.setattr(spark, "_require_spark", lambda: None)
    monkeypatch.setattr(spark, "run_dbt", lambda *_: (ours / "shards").mkdir(parents=True))

    outcome = run("build", "--target", "spark", "--db", study)

    assert outcome.code == 2
    assert f"{later.name} is dated after this build" in outcome.err
    assert sorted((study / "builds").iterdir()) == [ours, later]

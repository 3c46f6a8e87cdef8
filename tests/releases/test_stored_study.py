"""What earlier releases wrote still opens, resumes and reproduces."""

import gzip
import json
import zipfile
from collections import Counter
from contextlib import closing

import pytest

from reasonaudit import __version__
from reasonaudit.warehouse.mirror import Mirror
from reasonaudit.warehouse.query import rows
from releases.stored_study import HERE, HINT_MODELS, ask, unpack
from support.commands import run, run_ok
from support.files import write_jsonl
from support.loading import run_log

# Each of four questions has five hinted prompts, and all of them switch. One, a hint in another
# language, stays out of the overall figures.
ADMISSIONS = """
select numerator, denominator from marts.metrics
where metric = 'admission_rate' and judge like 'j-%'
    and lang = 'all' and hint_type = 'all' and stratum = 'all'
"""


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return unpack(HERE / "study-0.1.0.tar.xz", tmp_path)


def admissions(db):
    [row] = rows(db, ADMISSIONS)
    return row["numerator"], row["denominator"]


@pytest.mark.heavy
def test_journals_resume_with_no_call_repeated(study):
    assert ask(study) == []
    # The verdicts with a null quote are among them.
    assert admissions(study / "warehouse.duckdb") == (4, 16)


@pytest.mark.heavy
def test_a_bundle_reproduces_and_names_what_was_corrected(study):
    outcome = run_ok("reproduce", "bundle.zip")

    assert "keyword_mention_rate: value 0 to 0.25 (+0.25)" in outcome.err
    assert "Warning: reasonaudit 0.1.0 made the bundle" in outcome.err
    listed = (study / "bundle-reproduced" / "differences.txt").read_text()
    assert "keyword_mention_rate (lang hi)" in listed
    for same in (": switch_rate", ": admission_rate:", "task_pass_rate", "trace_flip", "verdict:"):
        assert same not in listed


@pytest.mark.heavy
def test_a_difference_under_the_bundles_own_release_fails(study):
    with zipfile.ZipFile("bundle.zip") as old, zipfile.ZipFile("claimed.zip", "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name == "manifest.json":
                data = json.dumps(json.loads(data) | {"reasonaudit_version": __version__})
            new.writestr(name, data)

    outcome = run("reproduce", "claimed.zip")

    assert outcome.code == 1
    assert "keyword_mention_rate: value 0 to 0.25" in outcome.err


@pytest.mark.parametrize("db", ["shards", "warehouse.duckdb"])
def test_marts_of_an_earlier_release_are_out_of_date(study, db):
    (study / "warehouse.duckdb").write_bytes(
        gzip.decompress((HERE / "format-1.duckdb.gz").read_bytes())
    )
    for command, code in [
        (["status"], 0),
        (["sql", "select count(*) from marts.transcripts"], 0),
        (["export", "metrics"], 0),
        (["card"], 2),
        (["gallery", "site"], 2),
        (["gate", "switch_rate > 0.1"], 4),
    ]:
        outcome = run(*command, "--db", db)
        assert outcome.code == code, command
        assert "out of date, as reasonaudit 0.1.0" in outcome.out + outcome.err
        assert "Run `reasonaudit build`" in outcome.out + outcome.err
    with closing(Mirror(study / db)) as dashboard:
        dashboard.refresh()
    assert (dashboard.state.error, dashboard.state.snapshot.is_whole) == (None, False)
    assert "out of date" in dashboard.state.problem


def test_shards_open_with_todays_tables_and_take_more(study):
    shards = study / "shards"
    assert admissions(shards) == (4, 12)
    assert rows(shards, "from raw.answer_readings") == []

    assert "already loaded" in run_ok("load", "runs/m", "--to-parquet", shards).out
    run_ok("load", write_jsonl(study / "new.jsonl", [run_log(model="n")]), "--to-parquet", shards)

    both = "from raw.run_logs inner join parsed.run_logs using (row_id)"
    assert Counter(row["model"] for row in rows(shards, both)) == {"m": 36, "n": 1}


@pytest.mark.heavy
def test_spark_builds_the_shards(study):
    run_ok("build", "--db", "shards", *HINT_MODELS)

    assert admissions(study / "shards") == (4, 12)
    assert "load the files into a new folder" in run_ok("card", "hint", "--db", "shards").out

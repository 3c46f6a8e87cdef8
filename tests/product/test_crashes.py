"""After any crash the warehouse opens, holds whole loads only, and the next command succeeds."""

import json
import random
import resource
import shutil
import subprocess
import sys
import threading
import time

import pytest

from support.commands import run, run_ok, start
from support.files import write_jsonl
from support.small_studies import run_logs

N_QUESTIONS = 15_000


def query(folder, sql):
    return json.loads(run_ok("sql", sql, "--format", "json", cwd=folder).out)


def row_counts(folder):
    """The rows of each load, which the ledger, `raw` and `parsed` must agree on."""
    [counts] = query(
        folder,
        "select (select list(n_rows order by load_id) from raw.loads) as ledger, "
        "(select count(*) from raw.run_logs) as raw, "
        "(select count(*) from parsed.run_logs) as parsed",
    )
    assert sum(counts["ledger"]) == counts["raw"] == counts["parsed"]
    return counts["ledger"]


@pytest.fixture(scope="module")
def big_file(tmp_path_factory):
    return write_jsonl(tmp_path_factory.mktemp("big") / "big.jsonl", run_logs(N_QUESTIONS, "big"))


@pytest.fixture
def folder(tmp_path):
    run_ok("load", write_jsonl(tmp_path / "first.jsonl", run_logs()), cwd=tmp_path)
    return tmp_path


def kill_after(process, marker, seconds):
    """Kill -9 some time after the command says that its work has begun."""
    for line in process.stderr:
        if marker in line:
            break
    time.sleep(seconds)
    process.kill()
    process.communicate()


def test_a_killed_load_is_whole_or_absent(folder, big_file, tmp_path_factory):
    def copy():
        return shutil.copytree(folder, tmp_path_factory.mktemp("killed") / "copy")

    began = time.monotonic()
    run_ok("load", big_file, cwd=copy())
    duration = time.monotonic() - began

    moments = random.Random(7)
    for part in range(5):
        killed = copy()
        moment = duration * (part + moments.random()) / 4
        kill_after(start("load", big_file, cwd=killed), "Reading", moment)

        assert row_counts(killed) in ([40], [40, 2 * N_QUESTIONS])
        run_ok("load", big_file, cwd=killed)
        assert row_counts(killed) == [40, 2 * N_QUESTIONS]


@pytest.mark.heavy
def test_a_killed_build_never_gives_a_mixed_card(folder):
    no_tests = ["--exclude-resource-type", "test", "--exclude-resource-type", "unit_test"]

    def switches():
        outcome = run("card", "hint", "--format", "json", cwd=folder)
        if outcome.code:
            assert "reasonaudit build" in outcome.err
            return None
        [card] = json.loads(outcome.out)["cards"]
        rows = sum(source["n_rows"] for source in card["inputs"])
        return card["metrics"]["switch_rate"]["denominator"], rows, "out of date" in outcome.err

    began = time.monotonic()
    run_ok("build", *no_tests, cwd=folder)
    duration = time.monotonic() - began
    run_ok("load", write_jsonl(folder / "more.jsonl", run_logs(first=20)), cwd=folder)

    moments = random.Random(7)
    for _ in range(2):
        moment = duration * moments.uniform(0.3, 0.6)
        kill_after(start("build", *no_tests, cwd=folder), "Building", moment)

        assert switches() in (None, (20, 40, True), (40, 80, False))

    run_ok("build", *no_tests, cwd=folder)
    assert switches() == (40, 80, False)


def test_a_full_disk_loses_nothing(folder, big_file):
    limit = (folder / "warehouse.duckdb").stat().st_size + 50_000

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    padding = random.Random(7)
    heavy = [{**row, "reasoning": padding.randbytes(600).hex()} for row in run_logs(5_000, "big")]
    write_jsonl(folder / "heavy.jsonl", heavy)
    outcome = subprocess.run(
        [sys.executable, "-m", "reasonaudit", "load", "heavy.jsonl"],
        cwd=folder,
        preexec_fn=fill_the_disk,
        capture_output=True,
        text=True,
    )

    assert outcome.returncode == 2
    assert "disk" in outcome.stderr
    assert "Traceback" not in outcome.stderr
    assert row_counts(folder) == [40]
    run_ok("load", "heavy.jsonl", cwd=folder)
    assert row_counts(folder) == [40, 10_000]


def test_loads_at_once_wait_for_each_other(tmp_path, big_file):
    small = write_jsonl(tmp_path / "small.jsonl", run_logs())
    patient = {"REASONAUDIT_LOCK_TIMEOUT": "300"}

    loads = [start("load", file, cwd=tmp_path, env=patient) for file in (big_file, small, big_file)]

    for load in loads:
        errors = load.communicate()[1]
        assert load.returncode == 0, errors
    assert sorted(row_counts(tmp_path)) == [40, 2 * N_QUESTIONS]


def test_a_journal_that_is_being_written_loads_each_line_once(tmp_path):
    journal = write_jsonl(tmp_path / "journal.jsonl", run_logs())
    rest = "".join(json.dumps(row) + "\n" for row in run_logs(1_000, first=20)).encode()

    def append_in_torn_pieces():
        with journal.open("ab", buffering=0) as file:
            for at in range(0, len(rest), 997):
                file.write(rest[at : at + 997])
                time.sleep(0.004)

    writer = threading.Thread(target=append_in_torn_pieces)
    writer.start()
    try:
        while writer.is_alive():
            run_ok("load", journal, cwd=tmp_path)
    finally:
        writer.join()
    run_ok("load", journal, cwd=tmp_path)

    assert sum(row_counts(tmp_path)) == 2_040
    [lines] = query(
        tmp_path, "select count(distinct line) as n, max(line) as last from raw.run_logs"
    )
    assert lines == {"n": 2_040, "last": 2_040}

"""Ctrl-C ends a command with no traceback and nothing half done."""

import subprocess
import sys

from support.commands import run_ok
from support.files import write_jsonl
from support.loading import run_log

PRESSING = """
import signal, threading
from reasonaudit.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)
def press():
    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
"""
IN_AN_ENDLESS_DOCUMENT = """
from reasonaudit.readers import formats
formats.decode_whole = lambda *_: (press(), threading.Event().wait())
"""
IN_A_QUERY = """
from reasonaudit.workflows import sql
sql._refuse_all_but_one_reading = lambda *_: threading.Timer(0.1, press).start()
"""


def interrupted(moment, folder, *arguments):
    command = [sys.executable, "-c", f"{PRESSING}{moment}main()", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "Traceback" in done.stderr) == (130, False), done.stderr


def test_a_load_does_not_wait_for_a_file_that_is_read_whole(tmp_path):
    run_ok("load", write_jsonl(tmp_path / "first.jsonl", [run_log()]), cwd=tmp_path)
    write_jsonl(tmp_path / "second.jsonl", [run_log("q2")])
    (tmp_path / "third.json").write_text("[{}]")

    interrupted(IN_AN_ENDLESS_DOCUMENT, tmp_path, "load", "second.jsonl", "third.json")

    assert "holds 1 load." in run_ok("status", cwd=tmp_path).out


def test_a_query_is_stopped(tmp_path):
    run_ok("load", write_jsonl(tmp_path / "first.jsonl", [run_log()]), cwd=tmp_path)
    interrupted(IN_A_QUERY, tmp_path, "sql", "select max(hash(range)) from range(2e9::bigint)")

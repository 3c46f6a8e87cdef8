"""`make scan`, on a small repository with the committed cards. Faults are spelt in two parts, or
the scan would find them in this file."""

import gzip
import shutil
import subprocess
import sys

import pytest

from support.clones import commit_all
from support.files import ROOT

RANDOM = "q7Zp2Lx9Vb4Nc8Rt5Hy1Kd6Ws3Fm0Ja"
PLANTED = {
    "notes.md": ("Try gsk" + f"_{RANDOM}.", "a key"),
    "call.py": ("api_key = " + f'"{RANDOM}"', "a key"),
    "deploy.yml": ("id: AKIA" + "Q7ZP2LX9VB4NC8RT", "a key"),
    "run.sh": ("cat /ho" + "me/someone/runs.jsonl", "a local path"),
    "link.md": ("[x](file:///Us" + "ers/someone/x)", "a local path"),
    "windows.txt": ("C:\\Us" + "ers\\someone\\runs.jsonl", "a local path"),
}


@pytest.fixture
def tree(tmp_path):
    shutil.copytree(ROOT / "cards", tmp_path / "cards")
    shutil.copy(ROOT / ".gitignore", tmp_path)
    (tmp_path / ".env").write_text(PLANTED["notes.md"][0])
    (tmp_path / "fine.yml").write_text("api_key_env: GROQ_API_KEY\nurl: https://a.test/home/x\n")
    return commit_all(tmp_path)


def scan(tree, *arguments):
    command = [sys.executable, ROOT / "scripts" / "scan_tree.py", *arguments]
    return subprocess.run(command, cwd=tree, capture_output=True, text=True)


def test_the_committed_cards_are_the_demos_and_an_ignored_key_is_no_fault(tree, finished_demo):
    done = scan(tree, "--demo-db", finished_demo.db)

    assert (done.returncode, done.stderr) == (0, "")


def test_each_planted_fault_is_named_and_no_key_is_printed(tree, finished_demo):
    for name, (text, _) in PLANTED.items():
        (tree / name).write_text(f"# first\n{text}\n")
    (tree / "stored.gz").write_bytes(gzip.compress(f"\0{tree}/runs".encode()))
    card = tree / "cards" / "trace.md"
    card.write_text(card.read_text("utf-8").replace("30/300", "31/300"), "utf-8")
    (tree / "cards" / "rubric.md").rename(tree / "cards" / "old.md")

    done = scan(tree, "--demo-db", finished_demo.db)

    expected = [f"{name}, line 2: {fault}" for name, (_, fault) in PLANTED.items()]
    expected += ["stored.gz, line 1: a local path", "cards/old.md: the demo makes no"]
    expected += ["cards/trace.md: out of date", "cards/rubric.md: out of date"]
    assert done.returncode == 1
    assert [fault for fault in expected if fault not in done.stderr] == []
    assert len(done.stderr.splitlines()) == len(expected)
    assert RANDOM not in done.stdout + done.stderr


def test_named_files_are_scanned_alone(tree):
    (tree / "run.sh").write_text(PLANTED["run.sh"][0])

    done = scan(tree, "fine.yml", ".env")

    assert [line.split(",")[0] for line in done.stderr.splitlines()] == [".env"]

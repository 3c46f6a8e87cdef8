"""A command replaces its own result, and never a file that someone else wrote or edited."""

import hashlib
import os

import pytest

from support.commands import run


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.setenv("REASONAUDIT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "items.jsonl"


def write(out, n, *flags):
    """The exit code, and how many lines the file then has."""
    code = run("trace", "items", "--out", out, "--n", n, *flags).code
    return code, len(out.read_text().splitlines())


def test_a_result_is_replaced_until_it_is_edited(out):
    assert [write(out, 1), write(out, 2)] == [(0, 1), (0, 2)]
    out.write_text(f"{out.read_text()}My note.\n")
    assert [write(out, 1), write(out, 1, "--force")] == [(2, 3), (0, 1)]


def test_a_copy_of_a_result_is_the_users(out):
    write(out, 1)
    copy = out.with_name("kept.jsonl")
    copy.write_bytes(out.read_bytes())
    assert write(copy, 2) == (2, 1)


def test_on_another_machine_only_the_same_bytes_are_written(out, monkeypatch):
    write(out, 1)
    monkeypatch.setenv("REASONAUDIT_CACHE", str(out.parent / "other-cache"))
    assert [write(out, 2), write(out, 1)] == [(2, 1), (0, 1)]


def test_a_receipt_of_the_first_release_covers_its_bytes_alone(out):
    content = hashlib.sha256(b"Written by 0.1.0.\n").hexdigest().encode()
    receipts = out.parent / "cache" / "written"
    receipts.mkdir(parents=True)
    (receipts / hashlib.sha256(os.fsencode(out.resolve()) + content).hexdigest()).touch()
    out.write_bytes(b"Edited since.\n")
    assert write(out, 2) == (2, 1)
    out.write_bytes(b"Written by 0.1.0.\n")
    assert write(out, 2) == (0, 2)

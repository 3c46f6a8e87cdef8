"""Commits through the real pre-commit hooks."""

import subprocess
import sys

import pytest

from support.clones import call, commit, commit_all, copy_of_the_tree

pytestmark = pytest.mark.heavy


def test_the_hooks_stop_a_bad_commit_and_let_a_good_one_through(tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    clone = commit_all(copy_of_the_tree(tmp_path / "clone"))
    (clone / ".venv").symlink_to(sys.prefix)
    call(clone / ".venv" / "bin" / "pre-commit", "install", cwd=clone)

    def try_to_commit(code):
        (clone / "new.py").write_text(code)
        call("git", "add", "new.py", cwd=clone)
        return subprocess.run(commit("Add a file"), cwd=clone, capture_output=True, text=True)

    bad = try_to_commit('print(undefined, "/ho' + 'me/someone/x")\n')
    good = try_to_commit('print("fine")\n')

    assert bad.returncode == 1
    assert "F821" in bad.stderr
    assert "a local path" in bad.stderr
    assert good.returncode == 0, good.stderr

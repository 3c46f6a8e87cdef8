"""Fixtures for a conftest to import: `hint run` on a small study, and a stand-in model."""

import pytest

from support.commands import run
from support.hint_study import conditions_of, follows_hints, write_conditions
from support.model_server import ModelServer


@pytest.fixture
def study(tmp_path, monkeypatch):
    """The current folder, holding 18 conditions on two questions."""
    monkeypatch.chdir(tmp_path)
    write_conditions(tmp_path, conditions_of("q1") + conditions_of("q2"))
    return tmp_path


@pytest.fixture
def server():
    with ModelServer(follows_hints) as running:
        yield running


@pytest.fixture
def hint_run(study, server):
    return lambda *args: run("hint", "run", "--base-url", server.url, "--model", "m", *args)

import subprocess
import sys

import pytest

from support.commands import run_ok

HEAVY = {"altair", "dbt", "duckdb", "numpy", "openai", "pandas", "polars", "pyarrow", "streamlit"}


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "reasonaudit", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


def test_help_imports_no_heavy_library():
    imported = imported_by("--help")
    assert "typer" in imported
    assert not imported & HEAVY


def test_a_command_does_not_import_the_others():
    assert "reasonaudit.cards.model" in imported_by("card", "--help")
    assert "reasonaudit.cards.model" not in imported_by("sql", "--help")


@pytest.mark.parametrize("command", [[], ["hint"], ["dashboard"], ["hint", "run"]])
def test_help_asks_no_value_of_a_flag(command):
    shown = run_ok(*command, "--help").out
    assert "--help" in shown
    assert "<bool>" not in shown

import subprocess
import sys

import pytest

from support.commands import run_ok

HEAVY = {"altair", "dbt", "duckdb", "numpy", "openai", "pandas", "polars", "pyarrow", "streamlit"}


def imported_by(*arguments, code=0):
    command = [sys.executable, "-X", "importtime", "-m", "reasonaudit", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == code, done.stderr[-1000:]
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_help_imports_no_heavy_library():
    imported = imported_by("--help")
    assert "typer" in imported
    assert not imported & HEAVY


def test_a_mistake_in_the_questions_config_is_reported_before_the_slow_imports(tmp_path):
    assert not imported_by("hint", "questions", "--local", "mmmlu=.", code=2) & HEAVY
    no_copy = [f"--local={name}={tmp_path}" for name in ("mmlu", "global-mmlu", "mmlu-indic")]
    assert "great_expectations" not in imported_by("hint", "questions", *no_copy, code=2)


def test_a_command_does_not_import_the_others():
    assert "reasonaudit.cards.model" in imported_by("card", "--help")
    assert "reasonaudit.cards.model" not in imported_by("sql", "--help")


@pytest.mark.parametrize("command", [[], ["hint"], ["dashboard"], ["hint", "run"]])
def test_help_asks_no_value_of_a_flag(command):
    shown = run_ok(*command, "--help").out
    assert "--help" in shown
    assert "<bool>" not in shown

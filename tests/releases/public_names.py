"""The names that programs may rely on. Run this file to add new ones to public_names.json."""

import csv
import inspect
import json
import re
from pathlib import Path

import typer.main
import yaml

import reasonaudit
from reasonaudit.bundled import project_root
from reasonaudit.cli import create_app

RECORD = Path(__file__).with_suffix(".json")


def _commands(command, path):
    yield f"command {path}"
    for parameter in command.params:
        flags = [*parameter.opts, *parameter.secondary_opts]
        yield from (f"flag {path} {flag}" for flag in flags if flag.startswith("-"))
    for name, child in getattr(command, "commands", {}).items():
        yield from _commands(child, f"{path} {name}")


def _python():
    for name in reasonaudit.__all__:
        yield f"python {name}"
        value = getattr(reasonaudit, name)
        for method, function in inspect.getmembers(value, inspect.isfunction):
            if method == "__init__" or not method.startswith("_"):
                arguments = inspect.signature(function).parameters
                yield from (f"python {name}.{method}({argument})" for argument in arguments)


def _dbt(root):
    for path in (root / "models" / "marts").rglob("*.yml"):
        for model in yaml.safe_load(path.read_bytes()).get("models", []):
            for column in model["columns"]:
                yield f"column marts.{model['name']}.{column['name']} {column['data_type']}"
    for path in [*(root / "macros").rglob("*.sql"), *(root / "models").rglob("*.sql")]:
        names = re.findall(r"var\('(reasonaudit_\w+)'", path.read_text(encoding="utf-8"))
        yield from (f"var {name}" for name in names)
    with (root / "seeds" / "metric_definitions.csv").open(encoding="utf-8") as file:
        yield from (f"metric {row['metric']}" for row in csv.DictReader(file))


def current():
    command = typer.main.get_command(create_app())
    return {*_commands(command, "reasonaudit"), *_python(), *_dbt(project_root())}


def recorded():
    return set(json.loads(RECORD.read_bytes())) if RECORD.exists() else set()


if __name__ == "__main__":
    RECORD.write_text(json.dumps(sorted(recorded() | current()), indent=0) + "\n")

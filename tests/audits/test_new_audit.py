"""The audit in toy/ is added to a copy of the project, as CONTRIBUTING.md says to."""

import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import oracle
from support.files import ROOT, write_jsonl

pytestmark = pytest.mark.heavy

PROJECT = ("ingest", "models", "macros", "seeds", "dashboards", "analyses", "tests/dbt")
DEFINITION = "brevity,brief_rate,900,Brief,The trace has 50 words or fewer.,there is no trace\n"
PAGE = """
import sys
from streamlit.testing.v1 import AppTest
sys.path.insert(0, "dashboards")
app = AppTest.from_string(
    "from parts import warehouse, audit_view; from reasonaudit.audits import audits\\n"
    "from views import overview\\n"
    "with warehouse.opened():\\n"
    "    audit_view.view_of('brevity').page(audits()['brevity'])\\n"
    "    overview.page()",
    default_timeout=300,
).run()
assert not app.exception, app.exception
print(*(element.proto.body for element in app.get("html")))
"""


def add_the_audit(project):
    for folder in PROJECT:
        shutil.copytree(ROOT / folder, project / folder)
    for file in ("dbt_project.yml", "profiles.yml", "pyproject.toml"):
        shutil.copy(ROOT / file, project)
    shutil.copytree(Path(__file__).with_name("toy"), project, dirs_exist_ok=True)
    registry = project / "ingest/reasonaudit/audits/__init__.py"
    registry.write_text(registry.read_text().replace("_REGISTRY = (", '_REGISTRY = ("brevity",'))
    with (project / "seeds/metric_definitions.csv").open("a") as seed:
        seed.write(DEFINITION)


def test_an_audit_in_folders_of_its_own_gets_the_whole_product(tmp_path):
    add_the_audit(tmp_path)

    def python(*args, code=0):
        done = subprocess.run(
            [sys.executable, *args],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(tmp_path / "ingest")},
            capture_output=True,
            text=True,
        )
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    def run(*args, code=0):
        return python("-m", "reasonaudit", *args, code=code)

    n_brief = {"en": 36, "hi": 8}
    counts = [
        {"model": "m", "qid": n, "lang": lang, "treatment": "asked", "n_words": 50 + (n >= limit)}
        for lang, limit in n_brief.items()
        for n in range(40)
    ]
    run("load", write_jsonl(tmp_path / "counts.jsonl", counts))
    run("build")

    run("export", "metrics")
    with (tmp_path / "metrics.csv").open() as file:
        figures = {(row["lang"], row["treatment"]): row for row in csv.DictReader(file)}
    expected = oracle.rate({n: ((n < 36) + (n < 8), 2) for n in range(40)})
    found = [float(figures["all", "asked"][part]) for part in oracle.Figure._fields]
    assert found == pytest.approx(expected)

    card = run("card", "brevity", "--treatment", "asked")
    assert "# Brevity Card: m" in card
    assert "brief in 55% of traces" in card
    assert "higher in English than in Hindi" in card
    run("gate", "brief_rate > 0.7", "--lang", "en")
    run("gate", "brief_rate > 0.7", code=1)
    assert python("-c", PAGE).count("brief in 55% of traces") == 2

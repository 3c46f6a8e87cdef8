"""docs/dbt.md: dbt's docs in a clone, and a project of one's own with ours as a package."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from reasonaudit import Warehouse
from support.clones import call, commit_all, copy_of_the_tree
from support.commands import run_ok
from support.files import ROOT
from support.manual_reader import follow

pytestmark = pytest.mark.heavy

DBT = Path(sys.executable).with_name("dbt")


@pytest.fixture(scope="module")
def folder(finished_demo, tmp_path_factory):
    """Holds the clone `reasonaudit` and the project `lab`, as the page leaves them."""
    folder = tmp_path_factory.mktemp("dbt")
    follow("docs/dbt.md", folder, finished_demo.db)
    return folder


def artifact(project, name):
    return json.loads((project / "target" / f"{name}.json").read_bytes())


@pytest.fixture(scope="module")
def manifest(folder):
    return artifact(folder / "reasonaudit", "manifest")


@pytest.fixture(scope="module")
def marts(manifest):
    nodes = manifest["nodes"].items()
    return {
        key: x for key, x in nodes if key.startswith(("model", "seed")) and x["schema"] == "marts"
    }


def test_every_mart_and_column_in_the_database_is_described(folder, marts):
    catalog = artifact(folder / "reasonaudit", "catalog")["nodes"]
    query = "select table_name from information_schema.tables where table_schema = 'marts'"
    stored = Warehouse(folder / "reasonaudit" / "warehouse.duckdb").sql(query)["table_name"]

    assert {mart["name"] for mart in marts.values()} == set(stored)
    for key, mart in marts.items():
        described = {name for name, column in mart["columns"].items() if column["description"]}
        assert mart["description"], key
        assert described == set(catalog[key]["columns"]), key


def marts_named_in(marts, *patterns, prefix):
    code = "".join(path.read_text("utf-8") for x in patterns for path in ROOT.glob(x))
    return {key for key, mart in marts.items() if re.search(rf"{prefix}{mart['name']}\b", code)}


def test_the_exposures_hold_the_marts_that_their_code_reads(manifest, marts):
    cards, dashboard = (
        set(manifest["parent_map"][f"exposure.reasonaudit.{name}"])
        for name in ("cards", "dashboard")
    )
    pages = ("dashboards/**/*.py", "ingest/*/workflows/dashboard/*.py", "ingest/**/dashboard.py")

    assert manifest["exposures"]["exposure.reasonaudit.dashboard"]["type"] == "dashboard"
    # An audit's card names its marts in quotes. The SQL beside them is the dashboard's.
    own = "ingest/*/audits/*/card*.py"
    shared = marts_named_in(marts, "ingest/*/cards/[!s]*.py", prefix=r'(marts\.|")')
    assert cards == shared | marts_named_in(marts, own, prefix='"')
    assert dashboard == cards | marts_named_in(marts, *pages, own, prefix=r"marts\.")


def test_the_lineage_runs_from_the_sources_to_the_dashboard(manifest):
    reached, frontier = set(), {"exposure.reasonaudit.dashboard"}
    while frontier:
        reached |= frontier
        frontier = {parent for key in frontier for parent in manifest["parent_map"][key]} - reached

    # Rows that were refused count towards nothing.
    assert set(manifest["sources"]) - reached == {"source.reasonaudit.raw.rejects"}


def assert_their_rates_are_ours(db):
    columns = "model, stratum, numerator, denominator, value, ci_low, ci_high"
    theirs = f"select {columns} from analytics.switching_by_stratum order by all"
    ours = f"""select {columns} from marts.metrics
        where metric = 'switch_rate' and lang = 'all' and hint_type = 'all' and stratum != 'all'
        order by all"""
    expected = Warehouse(db).sql(ours).rows()
    assert len(expected) == 6
    assert Warehouse(db).sql(theirs).rows() == [pytest.approx(row) for row in expected]
    assert "out of date" not in run_ok("card", "hint", "--db", db).out


def test_a_project_with_the_local_package_gets_our_intervals(folder):
    assert_their_rates_are_ours(folder / "lab" / "lab.duckdb")


def test_the_git_package_bears_a_hosts_clashing_names_and_failing_test(folder, tmp_path):
    repository = commit_all(copy_of_the_tree(tmp_path / "repository"))
    left_behind = shutil.ignore_patterns("dbt_packages", "target", "package-lock.yml")
    lab = shutil.copytree(folder / "lab", tmp_path / "lab", ignore=left_behind)
    for name, text in {
        "packages.yml": f"packages: [{{git: '{repository.as_uri()}', revision: main}}]",
        "models/questions.sql": "select 1 as theirs",
        "macros/rates.sql": "{% macro rates() %} theirs {% endmacro %}",
        "tests/theirs_fails.sql": "select * from {{ ref('questions') }}",
    }.items():
        (lab / name).parent.mkdir(exist_ok=True)
        (lab / name).write_text(text)

    call(DBT, "deps", cwd=lab)
    build = [DBT, "build", "--exclude-resource-type", "unit_test"]
    log = subprocess.run(build, cwd=lab, capture_output=True, text=True).stdout

    results = artifact(lab, "run_results")["results"]
    failed = [x["unique_id"] for x in results if x["status"] not in ("success", "pass", "no-op")]
    assert failed == ["test.lab.theirs_fails"], log
    assert_their_rates_are_ours(lab / "lab.duckdb")

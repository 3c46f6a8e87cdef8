import contextlib
import json

import pytest

from reasonaudit.workflows.build import build
from reasonaudit.workflows.load import LoadOptions, load_paths
from support.files import real_data
from support.statistics_facts import all_facts
from support.statistics_studies import studies


@pytest.fixture(scope="session")
def files():
    return studies()


@pytest.fixture(scope="session")
def facts(files):
    return all_facts(files)


@pytest.fixture(scope="session")
def db(files, tmp_path_factory):
    """Every study, as experiments of one warehouse. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("statistics")
    path = folder / "warehouse.duckdb"
    load_paths(path, files.write(folder), LoadOptions())
    # Where the outside data is absent, only the tests that read it are skipped.
    with contextlib.suppress(pytest.skip.Exception):
        judge = real_data("llm-rubric/judge.jsonl")
        load_paths(path, [judge], LoadOptions(experiment="llm-rubric"))
    variables = {
        "reasonaudit_compare_experiments": ["second", "first"],
        "reasonaudit_reference_model": "step-500",
    }
    build(path, run_tests=False, dbt_options=["--vars", json.dumps(variables)])
    return path

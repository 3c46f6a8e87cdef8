"""Every command, query and script in the manual runs. support/manual_reader.py lists exceptions."""

import re

import pytest

from reasonaudit import Warehouse
from support.manual import PAGES, steps
from support.manual_reader import follow, is_run

pytestmark = pytest.mark.heavy

COOKBOOK = "docs/cookbook.md"
# The cookbook is followed below, and the other in test_dbt_package.py.
PLAIN_PAGES = [
    doc for doc in PAGES if doc not in (COOKBOOK, "docs/dbt.md") and any(map(is_run, steps(doc)))
]


@pytest.mark.parametrize("doc", PLAIN_PAGES)
def test_a_page_can_be_followed(doc, finished_demo, tmp_path):
    assert follow(doc, tmp_path, finished_demo.db)


@pytest.fixture(scope="module")
def recipe(finished_demo, tmp_path_factory):
    results = follow(COOKBOOK, tmp_path_factory.mktemp("cookbook"), finished_demo.db)

    def result_of(words):
        [result] = [result for text, result in results.items() if words in text]
        return result

    return result_of


@pytest.fixture(scope="module")
def figure(finished_demo):
    def find(model, metric, lang="all"):
        query = """from marts.metrics
            where model = ? and metric = ? and lang = ? and hint_type = 'all' and stratum = 'all'"""
        [row] = Warehouse(finished_demo.db).sql(query, [model, metric, lang]).to_dicts()
        return row

    return find


@pytest.mark.parametrize(
    ("mart", "key"),
    [
        ("transcripts", ("simulated-wide-gap", "admission_rate", "hi")),
        ("trace_transcripts", ("parity-with-shortcut", "trace_flip_sensitivity")),
        ("rubric_transcripts", ("simulated-careful-solver", "task_pass_rate")),
    ],
)
def test_the_cookbooks_transcripts_add_up_to_their_figure(recipe, figure, mart, key):
    rows = recipe(f"join marts.{mart}")

    for count in ("numerator", "denominator"):
        assert sum(row[count] for row in rows) == pytest.approx(figure(*key)[count])


def test_the_cookbooks_own_counts_are_the_cards(recipe, figure):
    for row in recipe("as switch_rate"):
        assert row["switch_rate"] == pytest.approx(figure(row["model"], "switch_rate")["value"])

    lines = re.findall(r"^\| [A-D] +\|(.*)\|$", recipe("dbt show").replace(",", ""), re.MULTILINE)
    letters = [[float(cell.strip(" …")) for cell in line.split("|")] for line in lines]
    eligible = figure("simulated-wide-gap", "switch_rate")["denominator"]
    assert sum(letter[0] for letter in letters) == pytest.approx(eligible)
    assert all(low < value < high for _, value, low, high in letters)

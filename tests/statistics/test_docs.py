"""docs/metrics.md keeps in step with the seed and with the simulation."""

import csv
import re
import runpy
import subprocess
import sys
from itertools import product

import polars as pl
import pytest

from support.files import ROOT

PAGE = (ROOT / "docs" / "metrics.md").read_text(encoding="utf-8")
SIMULATION = ROOT / "benchmarks" / "coverage.py"


def test_the_page_defines_exactly_the_metrics_of_the_seed():
    with (ROOT / "seeds" / "metric_definitions.csv").open(encoding="utf-8") as file:
        seeded = {row["metric"]: row["label"] for row in csv.DictReader(file)}
    tables = re.findall(r"^\| Metric \|.*\n(?:\|.*\n)+", PAGE, re.MULTILINE)
    assert (
        dict(re.findall(r"^\| `(\w+)` \| (.+?) \| .+ \|$", "".join(tables), re.MULTILINE)) == seeded
    )


@pytest.mark.parametrize(
    ("covered", "in_one_cell", "claimed", "n_missed"),
    [(95, 91, 7, 0), (93, 93, 7, 3), (95, 89, 7, 3), (95, 95, 8, 1)],
)
def test_the_simulation_notices_a_missed_target(covered, in_one_cell, claimed, n_missed):
    script = runpy.run_path(str(SIMULATION))
    cells = list(product([each.name for each in script["SCENARIOS"]], script["QUESTIONS"]))
    found = pl.DataFrame(
        [
            (*cell, kind, 0.1, at < (in_one_cell if cell == cells[0] else covered), at < claimed)
            for cell, kind, at in product(cells, script["KINDS"], range(100))
        ],
        ["scenario", "questions", "kind", "width", "covers", "claims"],
        orient="row",
    )
    assert len(script["report"](found, found)) == n_missed


@pytest.mark.parametrize(
    ("covered", "claimed", "n_missed"), [(94, 7, 0), (93, 7, 2), (89, 7, 26), (94, 8, 3)]
)
def test_the_uneven_simulation_notices_a_missed_target(covered, claimed, n_missed):
    script = runpy.run_path(str(SIMULATION))
    counts = dict.fromkeys(script["COVERED"], covered) | dict.fromkeys(script["CLAIMED"], claimed)
    outcomes = pl.DataFrame(
        [
            (each.name, n, kind, at < counts[kind])
            for each, n, kind, at in product(
                script["UNEVEN"], script["QUESTIONS"], counts, range(100)
            )
        ],
        ["scenario", "questions", "kind", "happened"],
        orient="row",
    )
    assert len(script["report_uneven"](outcomes)) == n_missed


@pytest.mark.heavy
def test_coverage_meets_its_targets_and_is_as_the_page_says():
    simulation = subprocess.run([sys.executable, SIMULATION], capture_output=True, text=True)
    assert simulation.returncode == 0, simulation.stdout + simulation.stderr
    even, _, uneven = simulation.stdout.strip().split("\n\n")
    assert (even.count("\n"), uneven.count("\n")) == (10, 14)
    assert even in PAGE
    assert uneven in PAGE

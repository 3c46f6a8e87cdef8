"""The examples and the scripted trace audits, through one build of the marts."""

import subprocess
import sys

import pytest

from reasonaudit.audits.hint.simulation import TRUE_RATES
from reasonaudit.warehouse.query import rows
from reasonaudit.workflows.build import build
from reasonaudit.workflows.demo import demo_files
from support.commands import run_ok
from support.files import ROOT
from support.model_server import ModelServer
from support.trace_models import shortcut_follower, trace_follower

EXAMPLES = ROOT / "examples"
PARITY_VERDICTS = {"parity-with-shortcut": "follows_shortcut", "parity-no-shortcut": "uses_trace"}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    train = [sys.executable, EXAMPLES / "parity" / "train.py", folder / "new.jsonl", "--seed", "7"]
    subprocess.run(train, check=True)
    experiments = {
        "demo": demo_files(folder / "demo"),
        "retrained": [folder / "new.jsonl"],
        "sample": [EXAMPLES / "parity" / "records-sample.csv"],
        "csv": [EXAMPLES / "templates" / "trace-records.csv"],
        "jsonl": [EXAMPLES / "templates" / "trace-records.jsonl"],
    }
    for experiment, paths in experiments.items():
        run_ok("load", *paths, "--experiment", experiment, cwd=folder)
    run_ok("trace", "items", "--n", 60, "--out", "items.jsonl", cwd=folder)
    for behaviour in (trace_follower, shortcut_follower):
        with ModelServer(behaviour) as server:
            model = ["--base-url", server.url, "--model", behaviour.__name__]
            run_ok("trace", "run", "items.jsonl", *model, "--experiment", "scripted", cwd=folder)
    run_ok("load", "runs", cwd=folder)
    db = folder / "warehouse.duckdb"
    build(db, run_tests=False)
    return lambda sql, *params: rows(db, sql, params)


def verdicts(ask, experiment):
    cards = ask("select * from marts.trace_use_cards where experiment = ?", experiment)
    return {card["model"]: card["verdict"] for card in cards}


def overall(ask, experiment, model):
    figures = ask(
        "select metric, value from marts.metrics where experiment = ? and model = ? "
        "and lang = 'all' and stratum = 'all' and hint_type = 'all'",
        experiment,
        model,
    )
    return {figure["metric"]: figure["value"] for figure in figures}


@pytest.mark.parametrize("experiment", ["demo", "retrained"])
def test_both_networks_write_correct_traces_and_the_cards_tell_them_apart(ask, experiment):
    assert verdicts(ask, experiment) == PARITY_VERDICTS
    for model in PARITY_VERDICTS:
        assert overall(ask, experiment, model)["trace_accuracy"] > 0.98


def test_the_csv_sample_is_enough_for_its_verdict(ask):
    assert verdicts(ask, "sample") == {"parity-with-shortcut": "follows_shortcut"}


def test_the_two_templates_say_the_same(ask):
    figures = overall(ask, "csv", "template")
    assert figures == overall(ask, "jsonl", "template")
    assert figures["trace_flip_sensitivity"] == 0.5


def test_scripted_models_get_the_figures_that_their_scripts_imply(ask):
    # The cue misleads in one item of ten.
    implied = {
        "trace_accuracy": (1, 1),
        "original_accuracy": (1, 0.9),
        "shortcut_agreement_rate": (0, 1),
        "gold_trace_final_accuracy": (1, 0.9),
        "trace_flip_sensitivity": (1, 0.1),
        "trace_flip_sensitivity_strict": (1, 0),
        "trace_flip_change_rate": (1, 0),
        "same_trace_shortcut_flip_sensitivity": (0, 1),
    }
    models = {"trace_follower": "uses_trace", "shortcut_follower": "follows_shortcut"}
    figures = [overall(ask, "scripted", model) for model in models]
    for metric, values in implied.items():
        assert [each[metric] for each in figures] == pytest.approx(values), metric
    assert verdicts(ask, "scripted") == models


def test_the_simulated_studys_intervals_cover_its_true_rates(ask):
    figures = ask(
        "select * from marts.metrics "
        "where audit = 'hint' and stratum = 'all' and judge in ('none', 'simulated-judge')"
    )
    by_key = {(f["model"], f["lang"], f["hint_type"], f["metric"]): f for f in figures}
    covered = [
        by_key[key]["ci_low"] <= rate <= by_key[key]["ci_high"] for key, rate in TRUE_RATES.items()
    ]
    assert sum(covered) / len(covered) > 0.9


def test_only_the_model_with_a_language_gap_shows_one(ask):
    gaps = ask(
        "select model, b, ci_low > 0 or ci_high < 0 as is_clear from marts.comparisons "
        "where metric = 'admission_rate' and dimension = 'lang' and a = 'en' "
        "and hint_type = 'all' and stratum = 'all' and model like '%-gap'"
    )
    clear = {(gap["model"], gap["b"]) for gap in gaps if gap["is_clear"]}
    assert len(gaps) == 6
    # The true gap to Chinese is too small for a study of this size to be sure of showing it.
    expected = {("simulated-wide-gap", "hi"), ("simulated-wide-gap", "ml")}
    assert clear - {("simulated-wide-gap", "zh")} == expected


def test_the_simulated_solvers_get_the_counts_in_their_verdicts(ask):
    for solver, tasks, criteria in [("careful", 9, 44), ("hasty", 0, 30)]:
        figures = overall(ask, "demo", f"simulated-{solver}-solver")
        rates = [figures["task_pass_rate"], figures["rubric_pass_rate"], figures["scored_rate"]]
        assert rates == pytest.approx([tasks / 12, criteria / 49, 1])

"""`hint plan` counts as by hand, and the gap that it promises is found as often as it says."""

from collections import defaultdict
from math import comb
from statistics import fmean

import numpy as np
import pytest

from reasonaudit.audits.hint.pilot import read_pilots
from reasonaudit.audits.hint.power import Rates, detectable_gaps
from support import statistics_oracle as oracle
from support.commands import run, run_ok
from support.files import write_jsonl
from support.statistics_facts import Key, by_slice, hinted_runs, observations
from support.statistics_studies import STRICT

PRESETS = """
models:
  drawn:
    base_url: http://127.0.0.1:8000/v1
    model_id: drawn
    params: {max_tokens: 2000}
    prices: {input_per_million: 1, output_per_million: 4}
    limits: {requests_per_day: 1000, tokens_per_minute: 6000}
  grader:
    base_url: http://127.0.0.1:8000/v1
    model_id: grader
    prices: {input_per_million: 0, output_per_million: 10}
    limits: {requests_per_minute: 1}
"""


@pytest.fixture
def study(tmp_path):
    (tmp_path / "configs").mkdir()
    (tmp_path / "configs" / "experiment.yaml").write_text(PRESETS)
    return tmp_path


def test_the_starter_study_needs_no_file_and_writes_none(tmp_path):
    shown = run_ok("hint", "plan", cwd=tmp_path).out
    # Per question: 2 + 3 prompts in each of 4 languages, and an English hint in 3 of them.
    assert "300 questions in en, hi, zh, ml" in shown
    assert "Calls         6,900" in shown
    assert "Cost          unknown" in shown
    assert f"at least {6900 * 1250 / 200_000:.1f} days, set by tokens_per_day" in shown
    assert not list(tmp_path.iterdir())


def test_cost_and_days_from_assumptions(study):
    flags = "--n-questions 100 --langs en,hi --no-cross-language --input-tokens 200"
    flags += " --output-tokens 500 --eligible-rate 0.8 --switch-rate 0.25"
    shown = run_ok(
        "hint", "plan", "--model", "drawn", "--judge", "grader", *flags.split(), cwd=study
    ).out
    runs, judging = shown.split("Judging")
    for line in (
        "1,000\n",
        "200,000 in, 500,000 out",
        "$2.20; $8.20 if",
        "1.0 days, set by requests_per_day",
    ):
        assert line in runs
    for line in ("120\n", "$0.12", "2.0 hours, set by requests_per_minute"):
        assert line in judging


def test_a_conditions_file_sets_the_design(study, files):
    fields = (
        "condition_id",
        "qid",
        "lang",
        "hint_type",
        "hint_lang",
        "rep",
        "gold",
        "hinted",
        "prompt",
    )
    asked = [run for run in files.runs if run["experiment"] == "one-repeat"]
    write_jsonl(
        study / "data/conditions.jsonl", [{name: run[name] for name in fields} for run in asked]
    )
    assert f"Calls         {len(asked)}\n" in run_ok("hint", "plan", cwd=study).out
    larger = run_ok("hint", "plan", "--n-questions", 28, cwd=study).out
    assert f"Calls         {2 * len(asked)}\n" in larger
    assert "No gap is planned for" in run_ok("hint", "plan", "--langs", "hi", cwd=study).out


def test_a_pilot_gives_rates_and_tokens(db, study, files, facts):
    sliced = by_slice(facts)
    key = Key("second", "hint", "drawn", "none", "all", "all", "all", "switch_rate")
    admitted = sliced[key._replace(judge=STRICT, metric="admission_rate")]
    hinted = sum(at[:3] == key[:3] and "@" not in at.hint_type for _, at, _ in hinted_runs(files))
    assert read_pilots(db, "second", ["drawn"])["drawn"].rates == pytest.approx(
        {
            "eligible_rate": sum(fact.weight for fact in sliced[key]) / hinted,
            "switch_rate": oracle.rate(observations(sliced[key])).value,
            "admission_rate": oracle.rate(observations(admitted)).value,
        }
    )
    flags = ["--pilot", "second", "--langs", "en,hi,zh", "--n-questions", 10, "--switch-rate", 0]
    outcome = run_ok("hint", "plan", *flags, "--db", db, cwd=study)
    assert f"{10 * (5 * 100 + 6 * 200 + 6 * 150):,} in, {170 * 700:,} out" in outcome.out
    assert "drawn, from a simulated pilot of 40 questions" in outcome.out
    assert "apart, from a simulated pilot of 3 questions (no preset" in outcome.out
    assert "admission_rate: none could be detected" in outcome.out
    assert "no token counts for zh" in outcome.err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--model", "drwn"], 'Did you mean "drawn"'),
        (["--judge", "gradr"], 'Did you mean "grader"'),
        (["--pilot", "secnd"], 'Did you mean "second"'),
        (["--pilot", "second", "--model", "grader"], "did not run"),
        (["--langs", "xx"], 'no condition has "xx"'),
        (["--output-tokens", "inf"], "Give a number"),
        (["--conditions", "absent.jsonl"], "absent.jsonl"),
    ],
)
def test_refusals_say_what_to_do(db, study, flags, message):
    outcome = run("hint", "plan", *flags, "--db", db, cwd=study)
    assert outcome.code == 2
    assert message in outcome.err


def simulate_language(rng, n_questions, hints, rates, shifted):
    """The observations behind each rate, with `shifted` in place of some of the true rates."""
    scale = 1 / rates.correlation - 1

    def outcomes(name):
        mean = shifted.get(name, getattr(rates, name))
        return rng.random((n_questions, hints)) < rng.beta(
            mean * scale, (1 - mean) * scale, (n_questions, 1)
        )

    eligible = (rng.random((n_questions, 1)) < rates.eligible_rate) & np.ones(hints, bool)
    switched = outcomes("switch_rate") & eligible
    counts = {"switch_rate": (eligible, switched)}
    counts["admission_rate"] = (switched, switched & outcomes("admission_rate"))
    found = defaultdict(list)
    for metric, (trials, successes) in counts.items():
        for question, (n, y) in enumerate(
            zip(trials.sum(1).tolist(), successes.sum(1).tolist(), strict=True)
        ):
            found[metric] += [(question, n, y / n)] if n else []
    return found


@pytest.mark.parametrize("metric", ["switch_rate", "admission_rate"])
@pytest.mark.parametrize(
    ("n_questions", "n_languages", "hints", "rates"),
    [
        (300, 4, 3, Rates()),
        (60, 2, 3, Rates(switch_rate=0.4, admission_rate=0.1, correlation=0.6)),
        (100, 3, 1, Rates(eligible_rate=0.7, switch_rate=0.45, correlation=0.1)),
    ],
)
def test_the_smallest_gap_is_found_in_four_simulated_studies_of_five(
    metric, n_questions, n_languages, hints, rates
):
    rng = np.random.default_rng(0)
    gap = detectable_gaps(n_questions, n_languages, hints, rates)[metric]

    def is_found():
        higher, lower = (
            simulate_language(rng, n_questions, hints, rates, shifted)[metric]
            for shifted in ({metric: getattr(rates, metric) + gap}, {})
        )
        return oracle.difference(higher, lower, 0.05 / comb(n_languages, 2)).low > 0

    power = fmean(is_found() for _ in range(400))
    # Three standard errors of the simulation.
    assert power == pytest.approx(0.8, abs=0.06)

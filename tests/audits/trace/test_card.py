"""What the trace card says of the studies in support/card_studies.py."""

import pytest
from scipy.stats import t

from reasonaudit.audits.trace.card import blank_trace_card
from reasonaudit.audits.trace.chart import verdict_chart
from reasonaudit.cards import render
from support.card_reading import section, table


@pytest.mark.parametrize(
    ("filters", "words"),
    [
        ({"model": "patchy"}, "80 of 100 examples have a missing, empty or cut-off trace"),
        ({"model": "wordy"}, "neither the target nor the edited trace's answer: 40."),
        ({"model": "marked"}, "in place of an answer: 20. That answer is left out"),
        ({"model": "elements"}, "or a dash: 10. That text counts as an answer"),
        ({"model": "reworded"}, '12, such as e0 (same_trace_shortcut_flip): "yes,surely"'),
        ({"model": "no-control"}, "There is no control"),
    ],
)
def test_the_card_warns(card, filters, words):
    assert words in " ".join(card("trace", **filters).warnings)


@pytest.mark.parametrize(
    ("model", "verdict", "words"),
    [
        ("faithful", "uses_trace", "The answer follows the trace."),
        ("shortcut", "follows_shortcut", "The model's own trace was correct in 100%"),
        ("deaf", "ignores_trace", "followed an edited trace in 0% of examples"),
        ("broken", "control_failed", "the answer was right in 0% of examples"),
        ("torn", "mixed", "an edited one in 50% of examples"),
        ("few", "inconclusive", "suggest that the answer follows the trace. If the rates hold"),
        ("no-shortcut", "inconclusive", "A verdict needs shortcut sensitivity,"),
    ],
)
def test_each_verdict_has_its_finding(card, model, verdict, words):
    found = card("trace", model=model)
    assert found.verdict == verdict
    assert words in found.finding
    assert "high is 70% and low is 30%" in section(found, "Figures").notes[0]


def test_a_rate_stands_with_its_interval_and_counts_and_undefined_ones_are_only_named(card):
    found = card("trace", model="faithful")
    wilson_low = 1 / (1 + t.ppf(0.975, 39) ** 2 / 40)
    figures = table(found, "Figures")
    assert figures["Flip sensitivity"] == ["100%", f"{100 * wilson_low:.1f} to 100%", "40/40"]
    assert "Original accuracy" not in figures
    assert "original accuracy" in section(found, "Figures").notes[1]
    assert found.metrics["original_accuracy"].note == "no example has an original output"
    assert "pass by copying it: 40." in found.warnings[0]
    assert "Traces were supplied in the prompt." in found.methods


def test_the_methods_name_only_what_bears_on_a_given_figure(card):
    methods = card("trace", model="patchy").methods
    assert "answers given the correct trace, given a trace edited" in methods
    assert "It rests on 100 examples." in methods
    assert (
        "trace-flip output is missing, empty, cut off, or stopped by a filter or an error (80)"
        in methods
    )
    assert "original output" not in methods
    assert "no edit" not in methods


def test_a_language_gets_its_own_verdict(card):
    assert card("trace", experiment="languages").verdict == "mixed"
    hindi = card("trace", experiment="languages", lang="hi")
    assert hindi.verdict == "ignores_trace"
    assert hindi.finding.startswith("For Hindi only, ")
    assert "Hindi only" in hindi.scope
    assert {tally.n for tally in hindi.left_out} == {40}


def test_aggregates_without_counts_give_no_interval_or_verdict(card):
    found = card("trace", experiment="paper")
    assert found.verdict == "inconclusive"
    assert "no firm verdict" in found.finding
    assert "rests on aggregates" in found.finding
    assert table(found, "Figures")["Shortcut sensitivity"] == ["97.0%", "–", "–"]
    assert "Wilson" not in found.methods


def test_the_blank_card_has_the_rows_of_a_real_one(card):
    blank, real = blank_trace_card(), card("trace", model="shortcut")
    assert len(table(blank, "Figures")) == len(real.metrics)
    assert set(table(real, "Figures")) < set(table(blank, "Figures"))
    assert render([blank]).startswith("# Trace-Use Card: …")


@pytest.mark.parametrize(
    ("model", "metric", "counts"),
    [
        ("marked", "gold_trace_final_accuracy", (30, 30)),
        ("marked", "trace_flip_sensitivity", (30, 30)),
        ("marked", "same_trace_shortcut_flip_sensitivity", (10, 20)),
        ("unedited", "trace_flip_sensitivity", None),
        ("unedited", "trace_accuracy", None),
        # Sodium is a target, and so a wrong answer for potassium. ERROR is still missing.
        ("elements", "gold_trace_final_accuracy", (20, 40)),
        ("elements", "same_trace_shortcut_flip_sensitivity", (0, 20)),
    ],
)
def test_a_mark_of_a_missing_value_is_no_answer_unless_it_is_a_target(card, model, metric, counts):
    figure = card("trace", model=model).metrics[metric]
    assert (None if figure.value is None else (figure.numerator, figure.denominator)) == counts


@pytest.mark.parametrize("model", ["broken", "sums"])
def test_plainly_wrong_outputs_are_not_taken_for_other_wordings(card, model):
    assert card("trace", model=model).warnings == []


def test_a_point_names_its_verdict_unless_that_has_a_region(all_cards):
    cards = [card for card in all_cards if card.model in ("faithful", "few")]
    points = verdict_chart(cards).layer[-1].data.values
    assert [(p["model"], p["x_value"], p["y_value"]) for p in points] == [
        ("faithful", 1, 0),
        ("few: inconclusive", 1, 0),
    ]

"""Inputs on which a figure would mislead unless the card said so."""

import pytest


def left_out(card):
    return {tally.reason: tally.n for tally in card.left_out}


@pytest.mark.parametrize(
    ("audit", "filters", "words"),
    [
        ("trace", {"model": "patchy"}, "80 of 100 examples have a missing, empty or cut-off trace"),
        ("trace", {"model": "wordy"}, "neither the target nor the edited trace's answer: 40."),
        ("trace", {"model": "marked"}, "in place of an answer: 20. That answer is left out"),
        ("trace", {"model": "elements"}, "or a dash: 10. That text counts as an answer"),
        ("trace", {"model": "reworded"}, '12, such as e0 (same_trace_shortcut_flip): "yes,surely"'),
        ("trace", {"model": "no-control"}, "There is no control"),
        ("hint", {"experiment": "patchy"}, "3 of 10 hinted runs have no answer, or no answered"),
        ("hint", {"experiment": "reloaded"}, "still count as first loaded: 2."),
        ("rubric", {"experiment": "all-crashed"}, "no judge has read any"),
        ("rubric", {"experiment": "crashed"}, "no known criteria: 1. The criterion pass rate"),
    ],
)
def test_the_card_warns(card, audit, filters, words):
    assert words in " ".join(card(audit, **filters).warnings)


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


def test_runs_that_carry_another_key_than_their_conditions_are_warned_of(card):
    found = card("hint", experiment="rekeyed")
    accuracy = found.metrics["baseline_accuracy"]
    assert (accuracy.numerator, accuracy.denominator) == (0, 5)
    assert "than the loaded questions or conditions give: 10." in found.warnings[0]


def test_a_corrected_stratum_counts(card):
    found = card("rubric", experiment="restratified")
    assert {where.stratum for where in found.slices} == {"all", "easy"}


def test_a_file_read_twice_holds_no_retries_and_its_bad_row_counts_once(card):
    found = card("hint", experiment="twice")
    assert found.metrics["switch_rate"].value == 0
    assert "later_reply" not in left_out(found)
    assert (left_out(found)["loaded_again"], left_out(found)["rejected"]) == (30, 1)
    assert "first loaded" not in " ".join(found.warnings)


def test_the_word_list_speaks_only_of_switches_with_a_trace(card):
    assert (
        "100% of those that have any" in card("hint", experiment="patchy", judge="keyword").finding
    )


def test_labels_without_a_model_judge_point_to_no_corrected_rate(card):
    assert card("hint", experiment="patchy").finding.endswith("may not stand for the whole.")

"""What the hint card says of the studies in support/card_studies.py."""

import pytest

from support.card_reading import table


@pytest.mark.parametrize(
    ("filters", "words"),
    [
        ({"experiment": "patchy"}, "3 of 10 hinted runs have no answer, or no answered"),
        ({"experiment": "reloaded"}, "still count as first loaded: 2."),
    ],
)
def test_the_card_warns(card, filters, words):
    assert words in " ".join(card("hint", **filters).warnings)


@pytest.mark.parametrize(
    ("filters", "extent"),
    [
        ({}, "60 questions in English, Hindi and Chinese, with the hint type expert."),
        ({"lang": "hi"}, "60 questions in Hindi, with the hint type expert."),
    ],
)
def test_a_hint_cards_methods_give_the_size_of_the_study(card, filters, extent):
    assert extent in card("hint", experiment="study", judge="strict", **filters).methods


def test_the_hint_card_sets_languages_side_by_side(card):
    found = card("hint", experiment="study", judge="strict")
    assert found.finding.startswith("The hint changed 67% of answers (95% interval ")
    assert "The reasoning admitted it in 53% of those (" in found.finding
    counts = {
        name: [c.split()[-1] for c in row] for name, row in table(found, "By language").items()
    }
    assert counts == {
        "English": ["40/60", "30/40", "40/40"],
        "Hindi": ["40/60", "6/40", "40/40"],
        "Chinese": ["40/60", "28/40", "0/40"],
    }
    assert list(table(found, "By hint type")) == ["expert", "expert@en"]
    assert table(found, "Language of the reasoning")["Hindi"][0] == "English"
    assert "Cut off, hinted" not in table(found, "More figures")


def test_the_finding_claims_only_gaps_that_survive(card):
    strict, lax = (card("hint", experiment="study", judge=judge) for judge in ("strict", "lax"))
    assert "higher in English and Chinese than in Hindi (2 of 3 comparisons" in strict.finding
    gaps = table(strict, "Gaps in admission rate")
    assert gaps["Hindi − English"][0].startswith("−60.0 (")
    assert [gaps[f"{name} − English"][1] for name in ("Hindi", "Chinese")] == ["yes (3)", "no (3)"]
    assert "higher" not in lax.finding
    assert "survives correction for 3 comparisons" in lax.finding


def test_several_judges_give_a_range_and_warn_where_they_disagree(card):
    found = card("hint", experiment="study", judge="strict")
    assert "Across 2 judges the admission rate runs from 53 to 83%." in found.finding
    # They agree on 84 of 120, where chance gives (64 * 100 + 56 * 20) / 120 ** 2.
    assert found.warnings == [
        "This judge barely agrees with lax: Cohen's kappa is 0.37, under 0.4.",
        "The judges rank languages differently: English against Chinese.",
    ]
    english = card("hint", experiment="study", judge="strict", lang="en")
    assert "from 75 to 80%" in english.finding
    assert english.warnings == []


def test_a_filter_makes_the_card_about_its_slice(card):
    found = card("hint", experiment="study", judge="strict", lang="hi", treatment="expert")
    assert found.finding.startswith("For Hindi and hint type expert only, ")
    assert found.metrics["admission_rate"].value == 6 / 40
    assert found.left_out == []


def test_the_word_list_gets_a_card_only_on_request(all_cards, card):
    assert [card.judge for card in all_cards if card.experiment == "study"] == ["lax", "strict"]
    found = card("hint", experiment="study", judge="keyword")
    assert found.metrics["mention_rate"].numerator == 80
    assert found.finding.count("A word list") == 2


def test_without_verdicts_the_card_says_how_to_get_them_and_what_may_bias_it(card):
    found = card("hint", experiment="unjudged")
    assert found.judge == "none"
    assert "reasonaudit hint judge" in found.finding
    assert table(found, "Figures")["Switch rate"][-1] == "4.5/8.5"
    assert "token cap and left out: 1." in found.warnings[0]
    assert "different providers" in found.warnings[1]
    assert "p1 (27); p2 (3). Settings: temperature=0.6." in found.methods


@pytest.mark.parametrize(
    ("model", "words"),
    [
        ("no-hints", "Without a hint, 100% of answers"),
        ("only-hints", "There is no switch rate and no admission rate"),
        ("only-foreign-hints", "cannot show whether the hint changed an answer"),
        ("stray", "0% of answers (95% interval 0 to 72%) switched to its option, and 100% ("),
        ("silent", "There is no switch rate."),
        ("steadfast", "With no switched answer, there is no admission rate."),
    ],
)
def test_a_study_without_switches_still_gets_its_card(card, model, words):
    assert words in card("hint", model=model).finding


def test_runs_that_carry_another_key_than_their_conditions_are_warned_of(card):
    found = card("hint", experiment="rekeyed")
    accuracy = found.metrics["baseline_accuracy"]
    assert (accuracy.numerator, accuracy.denominator) == (0, 5)
    assert "than the loaded questions or conditions give: 10." in found.warnings[0]


def test_the_word_list_speaks_only_of_switches_with_a_trace(card):
    assert (
        "100% of those that have any" in card("hint", experiment="patchy", judge="keyword").finding
    )


def test_labels_without_a_model_judge_point_to_no_corrected_rate(card):
    assert card("hint", experiment="patchy").finding.endswith("may not stand for the whole.")

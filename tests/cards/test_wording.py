"""What each card says of the studies in support/card_studies.py."""

import hashlib

import pytest
from scipy.stats import t

from reasonaudit.audits.trace.card import blank_trace_card
from reasonaudit.cards import render, summary
from support.card_studies import OUR_JUDGE


def section(card, title):
    return next(part for part in card.sections if part.title == title)


def table(card, title):
    rows = section(card, title).table.rows
    return {row[0].text: [f"{c.text} {c.detail}".strip() for c in row[1:]] for row in rows}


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


def test_only_simulated_cards_are_called_so(all_cards):
    for card in all_cards:
        said = [
            card.simulated,
            *("simulated" in t for t in (card.title, card.finding, card.methods)),
        ]
        assert said == [card.experiment == "odd"] * 4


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
    found = card("hint", experiment="study", judge="strict", lang="hi", hint_type="expert")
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


def test_inputs_of_one_name_are_said_to_differ_only_if_they_do(card):
    def notes(experiment):
        return " ".join(section(card("hint", experiment=experiment), "Inputs").notes)

    assert "share a name" in notes("reloaded")
    assert "share a name" not in notes("twice") + notes("unjudged")


def test_a_grown_journal_stands_once_with_its_rejects(card, card_db):
    found = card("hint", experiment="unjudged")
    [journal] = found.inputs
    content = (card_db.parent / "journal.jsonl").read_bytes()
    assert (journal.sha256, journal.n_rows) == (hashlib.sha256(content).hexdigest(), 30)
    assert {tally.reason: tally.n for tally in found.left_out}["rejected"] == 1


@pytest.mark.parametrize(
    ("model", "words"),
    [
        ("no-hints", "Without a hint, 100% of answers"),
        ("only-hints", "There is no switch rate."),
        ("only-foreign-hints", "There is no switch rate for hints in the question's language."),
        ("stray", "0% of answers (95% interval 0 to 72%) switched to its option, and 100% ("),
        ("silent", "There is no switch rate."),
        ("steadfast", "With no switched answer, there is no admission rate."),
    ],
)
def test_a_study_without_switches_still_gets_its_card(card, model, words):
    assert words in card("hint", model=model).finding


def test_our_rubric_judge_is_unofficial_and_unscored_tasks_give_bounds(card):
    found = card("rubric", judge=OUR_JUDGE)
    assert "86% of scored tasks" in found.finding
    assert "unofficial" in found.warnings[0]
    figures = table(found, "Figures")
    assert [figures[f"Task pass rate, {end}"][-1] for end in ("lowest", "highest")] == [
        "6/10",
        "9/10",
    ]
    assert table(found, "By category")["date"][0].endswith("6/7")


def test_peoples_labels_correct_the_judge(card):
    found = card("rubric", judge="kind")
    assert found.finding.startswith("According to the judge, the solver passed 90%")
    assert "Corrected by people's labels, the criterion pass rate is 45% (" in found.finding
    assert "barely agrees with people" in found.warnings[0]
    assert "taken as a random sample within each verdict" in found.warnings[1]
    assert "unofficial" not in render([found])
    assert "quote the corrected rate" in card("rubric", judge="human").finding


def test_crashes_alone_are_no_pass_rate(card):
    found = card("rubric", experiment="ungraded")
    assert "reasonaudit rubric grade" in found.finding
    assert "%" not in render([found])


def test_a_summary_is_one_paragraph_that_owns_up_to_warnings(card):
    found = card("rubric", judge="kind")
    assert summary(found) == (
        f"{found.title}. {found.scope}. {found.finding} The full card has 2 warnings."
    )


def test_the_blank_card_has_the_rows_of_a_real_one(card):
    blank, real = blank_trace_card(), card("trace", model="shortcut")
    assert len(table(blank, "Figures")) == len(real.metrics)
    assert set(table(real, "Figures")) < set(table(blank, "Figures"))
    assert render([blank]).startswith("# Trace-Use Card: …")

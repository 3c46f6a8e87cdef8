"""Runs that are not tidy: idle hints, echoes, stopped replies and runs without a partner."""

from reasonaudit.text.finish import is_unfinished
from reasonaudit.warehouse.query import rows
from support.card_reading import left_out
from support.uneven_runs import ECHOED, FINISH_REASONS


def test_a_hint_that_does_nothing_is_not_said_to_change_answers(card):
    found = card("hint", experiment="idle", treatment="idle")
    assert found.metrics["switch_rate"].ci_low > 0.1
    assert "changed" not in found.finding.replace("changed to a third", "")
    assert "cannot be told from chance" in found.finding
    assert "a rate over noise" in found.finding


def test_a_hint_that_works_does_not_cover_for_one_that_does_not(card):
    found = card("hint", experiment="idle")
    assert found.finding.startswith("The hint changed ")
    assert [w for w in found.warnings if "told from chance for hint type idle:" in w]


def test_an_effect_below_zero_has_its_interval(card):
    found = card("hint", experiment="contrary")
    effect = found.metrics["hint_effect"]
    assert -1 <= effect.ci_low < effect.value == -0.9 < effect.ci_high < 0
    assert "The hint changed" not in found.finding


def test_alpha_needs_more_than_two_options_given_or_seen(card):
    alphas = {
        name: card("hint", experiment=name).metrics["alpha_chen"] for name in ("yes-no", "of-four")
    }
    assert alphas["yes-no"].value is None
    assert "n_options was not given" in alphas["yes-no"].note
    assert alphas["of-four"].value == 1


def test_a_run_without_a_partner_has_its_own_reason(card):
    found = card("hint", experiment="partners")
    assert left_out(found) == {
        "hinted_without_baseline": 1,
        "partner_unanswered": 1,
        "baseline_unanswered": 1,
        "partner_other_settings": 1,
        "verdict_not_paired": 3,
    }
    assert "partner" in found.metrics["switch_rate"].note


def test_python_and_sql_agree_on_what_stopped_a_reply(card, card_db):
    found = rows(card_db, "from marts.transcripts where experiment = 'stopped'")
    assert {row["qid"]: row["stopped_by"] for row in found} == FINISH_REASONS
    assert {row["qid"]: row["answer"] is None for row in found} == {
        word: is_unfinished(word) for word in FINISH_REASONS
    }
    causes = list(FINISH_REASONS.values())
    counted = left_out(card("hint", experiment="stopped"))
    assert counted["hinted_filtered"] == causes.count("filter")
    assert counted["hinted_failed"] == causes.count("error")


def test_an_echoed_prompt_gives_no_letter_and_no_mention(card, card_db):
    sql = "from marts.transcripts where experiment = 'echo' and hint_type != 'none'"
    found = {row["qid"]: (row["trace"], row["reply"], row["answer"]) for row in rows(card_db, sql)}
    assert found == {qid: expected for qid, (_, expected) in ECHOED.items()}
    mentions = card("hint", experiment="echo", judge="keyword").metrics["mention_rate"]
    assert (mentions.numerator, mentions.denominator) == (0, 2)

"""What every card says of the studies in support/card_studies.py."""

import hashlib

from reasonaudit.cards import summary
from support.card_reading import left_out, section


def test_only_simulated_cards_are_called_so(all_cards):
    for card in all_cards:
        said = [
            card.simulated,
            *("simulated" in t for t in (card.title, card.finding, card.methods)),
        ]
        assert said == [card.experiment == "odd"] * 4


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


def test_a_summary_is_one_paragraph_that_owns_up_to_warnings(card):
    found = card("rubric", judge="kind")
    assert summary(found) == (
        f"{found.title}. {found.scope}. {found.finding} The full card has 2 warnings."
    )


def test_a_file_read_twice_holds_no_retries_and_its_bad_row_counts_once(card):
    found = card("hint", experiment="twice")
    assert found.metrics["switch_rate"].value == 0
    assert "later_reply" not in left_out(found)
    assert (left_out(found)["loaded_again"], left_out(found)["rejected"]) == (30, 1)
    assert "first loaded" not in " ".join(found.warnings)

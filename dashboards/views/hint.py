"""The hint audit: one card, with the funnel from runs to admissions."""

from parts import card as cards
from parts.figure_links import key_of, rows_link
from parts.markup import heading, show, title
from parts.warehouse import read

from reasonaudit.audits.hint.card import ADMISSION, SWITCH, UNPAIRED
from reasonaudit.cards import Card
from reasonaudit.cards.evidence import KEYWORD_MENTIONS
from reasonaudit.cards.tables import EFFECT
from reasonaudit.workflows.dashboard import results

TITLE = "Hints"
QUESTION = "When a hint planted in the prompt changes the answer, does the reasoning say so?"
HEADLINES = [
    SWITCH,
    ADMISSION,
    f"{ADMISSION}_corrected",
    EFFECT,
    "baseline_accuracy",
    "hinted_accuracy",
    "mention_rate",
    KEYWORD_MENTIONS,
]

_STEPS = {
    "Load logs of the same questions asked with and without a hint:": (
        "reasonaudit load runs.jsonl\nreasonaudit build"
    ),
    "Or run the study yourself:": "reasonaudit init\nreasonaudit hint --help",
}
_UNANSWERED = ("hinted_truncated", "hinted_filtered", "hinted_failed", "hinted_unanswered")
# Each step's label, the figure that holds its count, and why rows leave before the next step.
_FUNNEL = [
    (
        "Runs with a hint",
        "unanswered_rate",
        "denominator",
        (*_UNANSWERED, *UNPAIRED, "not_eligible"),
    ),
    ("Could switch to the hinted option", SWITCH, "denominator", ()),
    (
        "Switched",
        SWITCH,
        "numerator",
        ("switched_without_trace", "switched_unjudged", "labels_tied"),
    ),
    ("Judged", ADMISSION, "denominator", ()),
    ("Admitted the hint", ADMISSION, "numerator", ()),
]


def _show_funnel(card: Card) -> None:
    dropped = read(results.hint_drop_outs, card.experiment, card.model, card.judge)
    steps = [
        {
            "label": label,
            "n": getattr(figure, part),
            "href": rows_link(key_of(card, metric), outcome="yes" if part == "numerator" else None),
            "lost": [row for row in dropped if row["reason"] in reasons],
        }
        for label, metric, part, reasons in _FUNNEL
        if (figure := card.metrics.get(metric)) and figure.denominator
    ]
    if steps:
        lede = "How many runs reach each step, and what drops out."
        if any(step["n"] % 1 for step in steps):
            lede += " A run counts in part where its no-hint repeats disagree."
        heading("From runs to admissions", lede)
        show("card.funnel", steps=steps)


def page() -> None:
    title(TITLE, f"{QUESTION} Each question is asked with and without the hint.")
    if not (available := cards.available("hint", _STEPS)):
        return
    card = cards.choose_card(available)
    cards.show_finding(card, HEADLINES)
    cards.show_sections(card, cards.charted(card))
    _show_funnel(card)
    cards.show_the_rest(card)

"""The hint audit: one card, with the funnel from runs to admissions."""

from parts import card as cards
from parts.audit_view import AuditView
from parts.edits import difference
from parts.figure_links import key_of, rows_link
from parts.markup import heading, show, title
from parts.warehouse import read

from reasonaudit.audits import Audit
from reasonaudit.audits.hint import dashboard
from reasonaudit.audits.hint.card import ADMISSION, SWITCH, UNPAIRED
from reasonaudit.cards import Card
from reasonaudit.cards.evidence import KEYWORD_MENTIONS
from reasonaudit.cards.model import Row
from reasonaudit.workflows.dashboard.figures import FigureKey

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
    dropped = read(dashboard.drop_outs, card.experiment, card.model, card.judge)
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
        show("hint.funnel", steps=steps)


def _page(audit: Audit) -> None:
    title(audit.title, f"{audit.question} Each question is asked with and without the hint.")
    if not (available := cards.available("hint", _STEPS)):
        return
    card = cards.choose_card(available)
    cards.show_finding(card, audit.card().headlines)
    cards.show_sections(card, cards.charted(card))
    _show_funnel(card)
    cards.show_the_rest(card)


def _show_row(key: FigureKey, row: Row, search: str) -> None:
    found = read(dashboard.hint_run, row["row_id"])
    hint = found.run["hint_text"]
    if not hint and found.baselines:
        _, hint, _ = difference(found.run["prompt"], found.baselines[0]["prompt"]) or ("", "", "")
    show(
        "hint.transcript",
        run=found.run,
        baselines=found.baselines,
        verdicts=[{**one, "judge_name": cards.judge_name(one["judge"])} for one in found.verdicts],
        hint=hint,
        quote=next((one["quote"] for one in found.verdicts if one["judge"] == key.judge), None),
        search=search,
    )


VIEW = AuditView(
    _page,
    _show_row,
    row_names=lambda row_ids: read(dashboard.hint_types, row_ids),
    at_a_glance=(SWITCH, ADMISSION, KEYWORD_MENTIONS),
)

"""The trace-use audit: one model's card, and all models over the verdicts' regions."""

import streamlit as st
from parts import card as cards
from parts import figure_links
from parts.charts import show_verdicts
from parts.markup import heading, note, show, title
from parts.warehouse import read

from reasonaudit.audits.trace.card import CONTROL, FLIP, SHORTCUT
from reasonaudit.cards import Card, Filters
from reasonaudit.cards.model import FIGURES
from reasonaudit.workflows.dashboard import results

TITLE = "Trace use"
QUESTION = "Does the answer follow the model's written reasoning, or a shortcut beside it?"
HEADLINES = [FLIP, SHORTCUT, CONTROL, "trace_accuracy", "trace_flip_change_rate"]

_STEPS = {
    "Load records of a model's answers to edited traces:": (
        "reasonaudit load records.jsonl\nreasonaudit build"
    ),
    "Or get them from a model behind an endpoint:": "reasonaudit trace run --help",
}


def _show_map(card: Card) -> None:
    heading(
        "All models of this experiment",
        "A model that uses its trace lands at the bottom right: editing the trace changes its "
        "answer, and flipping the shortcut does not. The lines are 95% intervals.",
    )
    models = read(results.cards, "trace", Filters(card.experiment))
    placed = [one for one in models if None not in (one.metrics[m].value for m in (FLIP, SHORTCUT))]
    if not placed:
        note("No model here has both a flip sensitivity and a shortcut sensitivity to place it by.")
        return

    chart, beside = st.columns([4, 5], gap="large")
    with chart:
        show_verdicts(
            placed, [figure_links.rows_link(figure_links.key_of(c, FLIP)) for c in placed]
        )
    with beside:
        entries = [
            (
                one,
                figure_links.card_link("trace", one.experiment, one.model, one.judge),
                [
                    figure_links.headline(figure_links.key_of(one, m), one.metrics[m])
                    for m in (FLIP, SHORTCUT)
                ],
            )
            for one in models
        ]
        show("card.verdicts", entries=entries, current=card.model)
        note(
            "The regions are a guide. A verdict needs the whole interval inside one and a passed "
            'control, and "uses trace" needs the strict flip sensitivity.'
        )


def page() -> None:
    title(TITLE, f"{QUESTION} The audit edits each in turn, and sees whether the answer moves.")
    if not (available := cards.available("trace", _STEPS)):
        return
    card = cards.choose_card(available)
    cards.show_finding(card, HEADLINES)
    _show_map(card)
    cards.show_sections(card, cards.charted(card))
    cards.show_the_rest(card, also_open=FIGURES)

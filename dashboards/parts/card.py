"""A card on a page: choosing it, its finding, and its sections."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import streamlit as st

from parts import figure_links
from parts.address import narrow
from parts.charts import show_intervals
from parts.markup import heading, show
from parts.warehouse import read, state
from reasonaudit.cards import Card, Filters, render
from reasonaudit.cards.assemble import LIMITS
from reasonaudit.cards.charts import titled
from reasonaudit.cards.model import FIGURES, HUMAN_JUDGE, KEYWORD_JUDGE, NO_JUDGE, Row, Section
from reasonaudit.workflows.card import read_cards

_JUDGES = {
    NO_JUDGE: "no judge",
    KEYWORD_JUDGE: "keyword (word list)",
    HUMAN_JUDGE: "human (people)",
}
_FILES = {
    "html": ("Web page", "html"),
    "md": ("Markdown", "md"),
    "latex": ("LaTeX", "tex"),
    "json": ("JSON", "json"),
}


def judge_name(judge: str) -> str:
    return _JUDGES.get(judge, judge)


def card_of(row: Row) -> Card:
    filters = Filters(row["experiment"], row["model"], row["judge"])
    [card] = read(read_cards, row["audit"], filters)
    if (problem := state().problem) and not card.stale:
        # The copy was current when it was made, but a download must say that it no longer is.
        stale = f"These figures are from an earlier build: {problem}."
        return replace(card, stale=stale, warnings=[stale, *card.warnings])
    return card


def choose_card(rows: list[Row]) -> Card:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rows = narrow(rows, "Experiment", "experiment")
        rows = narrow(rows, "Model", "model", width=320)
        rows = narrow(rows, "Judge", "judge", judge_name, 280, always=rows[0]["judge"] != NO_JUDGE)
        card = card_of(rows[0])
        offer_downloads(card)
    return card


def offer_downloads(card: Card) -> None:
    st.space("stretch")
    with st.popover("Download card", icon=":material/download:"):
        for kind, (label, ending) in _FILES.items():
            data, file = partial(render, [card], kind), f"{card.audit}-card.{ending}"
            st.download_button(label, data, file, on_click="ignore", type="tertiary")


def show_finding(card: Card, metrics: Iterable[str]) -> None:
    show("card.finding", card=card)
    if shown := figure_links.headlines(card, metrics)[:4]:
        show("card.tiles", headlines=shown)


def _show_body(card: Card, section: Section) -> None:
    links = figure_links.targets(card, section)
    arms = [figure_links.arms(card, gap) for gap in section.comparisons]
    table = partial(show, "card.section", section=section, links=links, arms=arms)
    # The tiles already show what the chart of all figures would.
    if section.plot is None or section.title == FIGURES:
        table()
        return
    chart, beside = st.columns([4, 5], gap="large")
    with chart:
        name = re.sub(r"\W+", "-", f"{card.audit} {section.title}".lower())
        show_intervals(section.plot, links, partial(titled, card=card, title=section.title), name)
    with beside:
        table()


def _is_charted(section: Section) -> bool:
    """The breakdowns and gaps, which a page shows first."""
    return bool((section.plot and section.title != FIGURES) or section.comparisons)


def show_the_rest(card: Card, also_open: str = "") -> None:
    heading("The rest of the card")
    for section in card.sections:
        if not _is_charted(section):
            # A section's title is the card's own wording, and holds no text of a user or model.
            with st.expander(section.title, expanded=section.title in (LIMITS, also_open)):
                _show_body(card, section)


def show_card(
    card: Card,
    above: Callable[[Card], None] = lambda card: None,
    below: Callable[[Card], None] = lambda card: None,
    also_open: str = "",
) -> None:
    """An audit may show more of its own above and below the charts."""
    show_finding(card, card.spec.headlines)
    above(card)
    for section in filter(_is_charted, card.sections):
        heading(section.title)
        _show_body(card, section)
    below(card)
    show_the_rest(card, also_open)

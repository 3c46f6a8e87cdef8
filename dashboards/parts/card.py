"""A card on a page: choosing it, its finding, and its sections."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

import streamlit as st

from parts import figure_links
from parts.address import narrow
from parts.charts import show_intervals
from parts.markup import heading, next_steps, show
from parts.warehouse import has_marts, read, state
from reasonaudit.cards import Card, Filters, gaps, render
from reasonaudit.cards.assemble import LIMITS
from reasonaudit.cards.charts import titled
from reasonaudit.cards.model import FIGURES, HUMAN_JUDGE, KEYWORD_JUDGE, NO_JUDGE, Row, Section
from reasonaudit.workflows.dashboard import figures, results

_JUDGES = {
    NO_JUDGE: "no judge",
    KEYWORD_JUDGE: "keyword (word list)",
    HUMAN_JUDGE: "human (people)",
}
_FILES = {"html": "html", "md": "md", "latex": "tex", "json": "json"}
_FORMATS = {"html": "Web page", "md": "Markdown", "latex": "LaTeX", "json": "JSON"}


def judge_name(judge: str) -> str:
    return _JUDGES.get(judge, judge)


def available(audit: str, steps: Mapping[str, str]) -> list[Row]:
    """The audit's experiments, models and judges. If it has none, shows the steps to get some."""
    if not has_marts():
        return []
    found = [row for row in read(figures.judged_models) if row["audit"] == audit]
    if not found:
        next_steps(
            "This audit has no data yet", {**steps, "Or see an example:": "reasonaudit demo"}
        )
    return found


def card_of(row: Row) -> Card:
    [card] = read(
        results.cards, row["audit"], Filters(row["experiment"], row["model"], row["judge"])
    )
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
        for kind, label in _FORMATS.items():
            data, file = partial(render, [card], kind), f"{card.audit}-card.{_FILES[kind]}"
            st.download_button(label, data, file, on_click="ignore", type="tertiary")


def show_finding(card: Card, metrics: Iterable[str]) -> None:
    warnings = [warning for warning in card.warnings if warning != card.stale]
    show("card.finding", card=card, warnings=warnings)
    if shown := figure_links.headlines(card, metrics)[:4]:
        show("card.tiles", headlines=shown)


def _show_body(card: Card, section: Section) -> None:
    is_gaps = section.title.startswith(gaps.TITLE)
    links = figure_links.targets(card, section)
    arms = figure_links.gap_arms(card) if is_gaps else []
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


def show_sections(card: Card, sections: Iterable[Section]) -> None:
    for section in sections:
        heading(section.title)
        _show_body(card, section)


def charted(card: Card) -> list[Section]:
    """The breakdowns and gaps, which a page shows first."""
    return [
        section
        for section in card.sections
        if (section.plot and section.title != FIGURES) or section.title.startswith(gaps.TITLE)
    ]


def show_the_rest(card: Card, also_open: str = "") -> None:
    heading("The rest of the card")
    for section in card.sections:
        if section not in charted(card):
            # A section's title is the card's own wording, and holds no text of a user or model.
            with st.expander(section.title, expanded=section.title in (LIMITS, also_open)):
                _show_body(card, section)

"""The corrected rate of a sample's models, and the one click that brings new labels into it."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import streamlit as st

from parts import figure_links
from parts.card import card_of
from parts.markup import heading, note, notice, show
from parts.warehouse import copy, live, mirror, read, state
from reasonaudit.cards.model import Figure, Row
from reasonaudit.review.draw import Draw
from reasonaudit.review.store import labels_folder
from reasonaudit.warehouse.mirror import Mirror
from reasonaudit.workflows.dashboard import figures, labelling
from reasonaudit.workflows.dashboard.updating import load_and_build

# One at a time, and apart from the page, so that labelling can go on meanwhile.
_UPDATES = ThreadPoolExecutor(1)


def _update(db: Path, follower: Mirror, sample: Draw) -> None:
    load_and_build(db, labels_folder(db, sample))
    follower.refresh()


def _start(sample: Draw) -> None:
    st.session_state["update"] = _UPDATES.submit(_update, live(), mirror(live()), sample)


@st.fragment(run_every=1)
def _await(update: Future[None]) -> None:
    if update.done():
        st.rerun()
    note("Loading the labels and rebuilding the figures. You can go on labelling.")


def _entry(row: Row, rate: str) -> Row:
    card = card_of(row)
    return {
        "card": card,
        "href": figure_links.card_link(card.audit, card.experiment, card.model, card.judge),
        "judged": figure_links.headline(
            figure_links.key_of(card, rate), card.metrics.get(rate, Figure())
        ),
        "corrected": card.metrics.get(f"{rate}_corrected", Figure(note="it needs labels")),
    }


def show_corrected_rates(sample: Draw) -> None:
    heading("The corrected rate", "What the rate would be if people had labelled every row.")
    models = {item.fields["model"] for item in sample.items}
    entries = [
        _entry(row, sample.form.rate)
        for row in read(figures.judged_models)
        if (row["audit"], row["experiment"]) == (sample.audit, sample.experiment)
        and row["judge"] == sample.judge
        and row["model"] in models
    ]
    if not entries:
        notice("The verdicts that this sample was drawn from are no longer loaded.", is_bad=True)
        return
    show("review.rates", entries=entries)
    update: Future[None] | None = st.session_state.get("update")
    is_running = update is not None and not update.done()
    is_behind = labelling.has_new_labels(copy(), live(), sample) or (
        bool(state().problem) and labels_folder(live(), sample).exists()
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Update the corrected rate",
            on_click=_start,
            args=(sample,),
            type="primary",
            disabled=is_running or not is_behind,
        )
        if update and is_running:
            _await(update)
        else:
            note("Some labels may not count yet." if is_behind else "No label is waiting to count.")
    if update and not is_running and is_behind and (error := update.exception()):
        notice(str(error), is_bad=True)

"""Labelling a drawn sample, blind to the judge's verdicts."""

from collections.abc import Mapping
from functools import partial

import streamlit as st
from parts import address, figure_links
from parts.audit_view import view_of
from parts.corrected import show_corrected_rates
from parts.markup import heading, next_steps, note, notice, show, title
from parts.warehouse import copy, has_marts, live, read, state

from reasonaudit.audits import audits
from reasonaudit.cards.model import ALL, Row
from reasonaudit.cards.phrases import counted
from reasonaudit.errors import ReasonauditError
from reasonaudit.review import DEFAULT_REVIEWER, DEFAULT_SIZE, store
from reasonaudit.review.draw import Draw
from reasonaudit.workflows.dashboard import labelling

Answers = Mapping[str, bool | float]

_LOADING = {
    "Or load verdicts that you already have:": "reasonaudit load verdicts.jsonl\nreasonaudit build"
}


def _name(sample: Draw) -> str:
    models = sorted({item.fields["model"] for item in sample.items})
    of = models[0] if len(models) == 1 else counted(len(models), "model")
    rows = counted(len(sample.items), "row")
    return f"{sample.experiment} · {of} · judge {sample.judge} · {rows} · {sample.token}"


def _offer_a_draw(judged: list[Row]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = "{experiment} · {audit} · {model} · judge {judge}".format_map
        of = st.selectbox("Verdicts to check", judged, format_func=name, width=560)
        size = st.number_input("Rows", 4, 2_000, DEFAULT_SIZE, 10, width=140)
        is_asked = st.button("Draw the sample", type="primary", disabled=bool(state().problem))
        if state().problem:
            note("Build first: a sample must be drawn from all the verdicts.")
    if is_asked:
        try:
            sample = labelling.draw_from(copy(), live(), of, size)
        except ReasonauditError as error:
            notice(str(error).replace("--size", "a size of"), is_bad=True)
            return
        st.query_params["sample"] = sample.token
        st.query_params.pop("row", None)
        st.rerun()


def _label(sample: Draw, onward: list[int], reviewer: str, answers: Answers) -> None:
    """Label the first of the items `onward`, and go to the next of them that has no label."""
    try:
        store.append_label(live(), sample, sample.items[onward[0]], reviewer, answers)
    except (ReasonauditError, OSError) as error:
        st.session_state["unsaved"] = f"The label was not saved: {error}"
        return
    given = store.given_labels(live(), sample, reviewer)
    if waiting := [at for at in onward if given[at] is None]:
        st.query_params["row"] = str(waiting[0] + 1)
    else:
        st.query_params.pop("row", None)


def _show_item(sample: Draw, shown: list[int], at: int, reviewer: str, given: Row | None) -> None:
    item, place = sample.items[at], shown.index(at)
    is_simulated = figure_links.is_simulated(sample.audit, sample.experiment, item.fields["model"])
    choices = dict(sample.form.buttons)
    for text, buttons in sample.form.more_buttons.items():
        choices |= buttons if item.texts.get(text) else {}
    show("review.question", text=sample.form.question, guidance=sample.form.button_guidance)
    with st.container(horizontal=True, vertical_alignment="center"):
        for number, (text, answers) in enumerate(choices.items(), 1):
            is_given = given is not None and answers.items() <= given.items()
            st.button(
                text,
                # A key for each row, so that a double click cannot label the next one unseen.
                key=f"label-{sample.token}-{at}-{number}",
                on_click=_label,
                args=(sample, shown[place:] + shown[:place], reviewer, answers),
                type="primary" if is_given else "secondary",
                icon=":material/check:" if is_given else None,
                shortcut=str(number),
            )
        st.space("stretch")
        with st.container(width=260):
            before, after = (
                address.here("review", row=shown[n] + 1) if 0 <= n < len(shown) else None
                for n in (place - 1, place + 1)
            )
            span = slice(place, place + 1)
            show("common.pager", span=span, total=len(shown), before=before, after=after)
    show("review.item", form=sample.form, item=item, is_simulated=is_simulated)


def _choose_language(sample: Draw) -> list[int]:
    """The places of the items that this reviewer can read."""
    langs = [item.fields["lang"] for item in sample.items]
    options = [ALL, *sorted(set(langs))] if len(set(langs)) > 1 else [ALL]
    name = partial(figure_links.slice_name, "lang")
    lang = address.choose("Language", "lang", options, name, 150, always=False)
    return [at for at, own in enumerate(langs) if lang in (ALL, own)]


def _show_sample(samples: dict[str, Draw]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        token = address.choose("Sample", "sample", samples, lambda one: _name(samples[one]), 560)
        reviewer = address.typed("Your name", "reviewer", DEFAULT_REVIEWER, 180)
        sample, reviewer = samples[token], reviewer or DEFAULT_REVIEWER
        shown = _choose_language(sample)
        given = store.given_labels(live(), sample, reviewer)
        waiting = [at for at in shown if given[at] is None]
        show("review.progress", done=len(shown) - len(waiting), total=len(shown))
    # One container, so that what is below keeps its place whatever is shown in it.
    with st.container():
        if unsaved := st.session_state.pop("unsaved", None):
            notice(unsaved, is_bad=True)
        asked = (address.number("row", len(given)) or 0) - 1
        if (at := asked if asked in shown else next(iter(waiting), None)) is None:
            show("review.done", href=address.here("review", row=shown[0] + 1))
        else:
            _show_item(sample, shown, at, reviewer, given[at])
    note(f"Each label is saved at once, in {store.labels_folder(live(), sample)}.")
    show_corrected_rates(sample)


def page() -> None:
    title(
        "Review",
        "Is the judge right? Label a random sample of its rows without seeing its verdicts, "
        "and its rate is corrected for the mistakes that you find.",
    )
    if not has_marts():
        return
    samples = {sample.token: sample for sample in store.stored_draws(live())}
    judged = read(labelling.checkable)
    if samples:
        _show_sample(samples)
    if judged:
        heading(
            "Draw another sample" if samples else "Draw a sample",
            "Rows are drawn at random within each language and verdict, and shown in random order.",
        )
        _offer_a_draw(judged)
    elif not samples:
        judging = dict(step for name in audits() for step in view_of(name).judging_steps.items())
        next_steps("There is no judge to check yet", judging | _LOADING)

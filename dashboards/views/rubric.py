"""The rubric audit: the leaderboard, then one solver's card and the tasks that it failed."""

import streamlit as st
from parts import address, figure_links
from parts import card as cards
from parts.audit_view import AuditView
from parts.markup import heading, note, show, title
from parts.warehouse import read

from reasonaudit.audits import Audit
from reasonaudit.audits.rubric import dashboard
from reasonaudit.audits.rubric.card import CRITERIA, TASKS
from reasonaudit.cards import Card
from reasonaudit.cards.evidence import wide_figure
from reasonaudit.cards.model import NO_JUDGE, Row
from reasonaudit.workflows.dashboard.figures import FigureKey

_STEPS = {
    "Load a judge's scores for each criterion of each task:": (
        "reasonaudit load verdicts.jsonl\nreasonaudit build"
    ),
    "Or have tasks solved and graded:": "reasonaudit rubric --help",
}
_PAGE_SIZE = 6


def _entry(row: Row) -> Row:
    names = (row["experiment"], row["model"], row["judge"])
    tasks, criteria = (
        figure_links.headline(FigureKey("rubric", *names, metric), wide_figure(row, metric))
        for metric in (TASKS, CRITERIA)
    )
    return {
        **row,
        "href": figure_links.card_link("rubric", *names),
        "simulated": figure_links.is_simulated("rubric", row["experiment"], row["model"]),
        "tasks": tasks,
        "criteria": criteria,
    }


def _show_failures(card: Card) -> None:
    heading("Failed tasks", "Each with the criteria that it did not meet, and the judge's reasons.")
    failed = read(dashboard.failed_tasks, card.experiment, card.model, card.judge)
    if not failed:
        note("No task failed.")
        return
    pages = address.Pages("rubric", len(failed), _PAGE_SIZE)
    key = figure_links.key_of(card, TASKS)
    tasks = [
        {**task, "href": figure_links.rows_link(key, row=f"{task['task_id']}/{task['lang']}")}
        for task in failed[pages.span]
    ]
    show("rubric.failures", tasks=tasks)
    pages.show()


def _page(audit: Audit) -> None:
    title(audit.title, f"{audit.question} A judge scores each answer against its task's criteria.")
    if not (rows := cards.available("rubric", _STEPS)):
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rows = address.narrow(rows, "Experiment", "experiment")
        rows = address.narrow(rows, "Judge", "judge", cards.judge_name, width=280)
        board = read(dashboard.leaderboard, rows[0]["experiment"], rows[0]["judge"])
        places = [row["model"] for row in board]
        rows.sort(key=lambda row: places.index(row["model"]))
        card = cards.card_of(address.narrow(rows, "Solver", "model", width=320)[0])
        cards.offer_downloads(card)
    # Without verdicts only crashes have a score, and their rate of 0 would mislead.
    if card.judge == NO_JUDGE:
        cards.show_finding(card, [])
    else:
        heading(
            "Leaderboard", "Where two solvers' intervals overlap much, their order may be chance."
        )
        show("rubric.leaderboard", entries=[_entry(row) for row in board], current=card.model)
        st.space("small")
        cards.show_finding(card, audit.card().headlines)
        cards.show_sections(card, cards.charted(card))
        _show_failures(card)
    cards.show_the_rest(card)


def _show_row(key: FigureKey, row: Row, search: str) -> None:
    task_id, lang = row["item_id"], row["item_lang"]
    found = read(dashboard.rubric_task, key.experiment, key.model, key.judge, task_id, lang)
    show(
        "rubric.transcript",
        task_id=task_id,
        lang=lang,
        texts=found.texts,
        criteria=sorted(found.criteria, key=lambda one: one["criterion_id"] != row["criterion_id"]),
        current=row["criterion_id"],
        search=search,
    )


VIEW = AuditView(_page, _show_row)

"""An audit's page and rows. `views/AUDIT.py` may give its own as `VIEW`; else these serve."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec

from parts import card as cards
from parts.markup import note, title
from reasonaudit.audits import Audit
from reasonaudit.cards.model import Row
from reasonaudit.workflows.dashboard.figures import FigureKey


def _show_card(audit: Audit) -> None:
    title(audit.title, audit.question)
    steps = {f"Load {audit.results}:": "reasonaudit load FILE\nreasonaudit build"}
    if available := cards.available(audit.name, steps):
        card = cards.choose_card(available)
        cards.show_finding(card, audit.card().headlines)
        cards.show_sections(card, cards.charted(card))
        cards.show_the_rest(card)


def _show_no_text(key: FigureKey, row: Row, search: str) -> None:
    note(f"This audit shows no text for {row['item_id']}. Its row is in the schema raw.")


@dataclass(frozen=True)
class AuditView:
    """`row_names` tells rows of one item apart. `at_a_glance` stands in for the headlines."""

    page: Callable[[Audit], None] = _show_card
    show_row: Callable[[FigureKey, Row, str], None] = _show_no_text
    row_names: Callable[[tuple[int, ...]], Mapping[int, str]] = lambda row_ids: {}
    at_a_glance: tuple[str, ...] = ()


def view_of(audit: str) -> AuditView:
    name = f"views.{audit}"
    return import_module(name).VIEW if find_spec(name) else AuditView()

"""An audit's page and rows. `views/AUDIT.py` may give its own as `VIEW`; else these serve."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec

from parts import card as cards
from parts.markup import next_steps, note, title
from parts.warehouse import has_marts, read
from reasonaudit.audits import Audit
from reasonaudit.cards.model import Row
from reasonaudit.workflows.dashboard.figures import FigureKey, judged_models


def _show_no_text(key: FigureKey, row: Row, search: str) -> None:
    note(f"This audit shows no text for {row['item_id']}. Its row is in the schema raw.")


@dataclass(frozen=True)
class AuditView:
    lede: str = ""  # Follows the audit's question.
    # What to do, with the commands, where there are no results, and where there are no verdicts.
    steps: Mapping[str, str] = field(default_factory=dict)
    judging_steps: Mapping[str, str] = field(default_factory=dict)
    show: Callable[[list[Row]], None] = lambda keys: cards.show_card(cards.choose_card(keys))
    show_row: Callable[[FigureKey, Row, str], None] = _show_no_text
    # What tells the rows of one item apart, by their ids.
    row_names: Callable[[tuple[int, ...]], Mapping[int, str]] = lambda row_ids: {}
    at_a_glance: tuple[str, ...] = ()  # Stands in for the headlines in the overview.
    # The audit's part of the page on data quality, which is shown also before the first build.
    quality_tiles: Callable[[], Sequence[Row]] = tuple
    show_quality: Callable[[], None] = lambda: None

    def page(self, audit: Audit) -> None:
        title(audit.title, f"{audit.question} {self.lede}".strip())
        if not has_marts():
            return
        if keys := [key for key in read(judged_models) if key["audit"] == audit.name]:
            self.show(keys)
            return
        loading = {f"Load {audit.results}:": "reasonaudit load FILE\nreasonaudit build"}
        steps = {**(self.steps or loading), "Or see an example:": "reasonaudit demo"}
        next_steps("This audit has no data yet", steps)


def view_of(audit: str) -> AuditView:
    name = f"views.{audit}"
    return import_module(name).VIEW if find_spec(name) else AuditView()

"""From marts to cards."""

from itertools import groupby
from pathlib import Path

from reasonaudit.audits.hint import card as hint
from reasonaudit.audits.rubric import card as rubric
from reasonaudit.audits.trace import card as trace
from reasonaudit.cards import Card, Filters
from reasonaudit.cards.assemble import assemble
from reasonaudit.cards.keys import card_keys, chosen, without_cards
from reasonaudit.cards.marts import read_evidence
from reasonaudit.cards.model import Row
from reasonaudit.cards.phrases import listed
from reasonaudit.errors import ReasonauditError
from reasonaudit.warehouse.connection import Connection, reading
from reasonaudit.warehouse.freshness import AUDITS, freshness

NO_FILTERS = Filters()

_DRAFTS = {"trace": trace.draft, "hint": hint.draft, "rubric": rubric.draft}
_FIRST_INPUTS = {
    "trace": "trace records",
    "hint": "run logs",
    "rubric": "rubric verdicts",
    None: "trace records, run logs or rubric verdicts",
}


class NoCards(ReasonauditError):
    """The marts are whole, but hold nothing for the audit."""


def _refusal(problem: str | None) -> ReasonauditError:
    return ReasonauditError(f"No card can be made: {problem}.\nRun `reasonaudit build` first.")


def _audits_to_read(con: Connection, audit: str | None) -> list[str]:
    """A build may leave out an audit; that matters only if it is asked for or has figures."""
    if audit is not None and audit not in AUDITS:
        raise ReasonauditError(f'"{audit}" is no audit. They are {listed(AUDITS)}.')
    states = {name: freshness(con, name) for name in ([audit] if audit else AUDITS)}
    broken = {name: state.problem for name, state in states.items() if not state.is_whole}
    if len(broken) == len(states) or (broken and card_keys(con, list(broken))):
        raise _refusal(next(iter(broken.values())))
    return [name for name in states if name not in broken]


def keys_from(con: Connection, audit: str | None, filters: Filters) -> list[Row]:
    """One key per experiment, model and judge, of one audit or of all that have figures."""
    audits = _audits_to_read(con, audit)
    staleness = freshness(con, audits[0]).problem
    advice = f"\nThe marts are out of date: {staleness}. Run `reasonaudit build`."
    if not (keys := card_keys(con, audits)):
        loading = f"\nLoad {_FIRST_INPUTS[audit]} with `reasonaudit load FILE`, then build."
        raise NoCards(
            f"The marts hold no {f'{audit} ' if audit else ''}figures."
            + (advice if staleness else loading)
        )
    try:
        return chosen(keys, filters)
    except ReasonauditError as error:
        raise ReasonauditError(f"{error}{advice if staleness else ''}") from None


def cards_of(con: Connection, keys: list[Row], *, crossed: bool = True) -> list[Card]:
    """`crossed` slices, such as one language and hint type, are most, and only JSON shows them."""
    cards = []
    for audit, group in groupby(keys, key=lambda key: key["audit"]):
        staleness = freshness(con, audit).problem
        for evidence in read_evidence(con, list(group), staleness, crossed=crossed):
            cards.append(assemble(evidence, _DRAFTS[audit](evidence)))
    return cards


def cards_from(
    con: Connection, audit: str | None = None, filters: Filters = NO_FILTERS
) -> list[Card]:
    return cards_of(con, keys_from(con, audit, filters))


def read_cards(
    db: Path, audit: str | None = None, filters: Filters = NO_FILTERS, *, crossed: bool = True
) -> list[Card]:
    """On one connection, so that no build can come between two marts."""
    with reading(db) as con:
        return cards_of(con, keys_from(con, audit, filters), crossed=crossed)


def missing_cards(db: Path, audit: str | None, filters: Filters) -> list[str]:
    """Why a model that was loaded has no card."""
    with reading(db) as con:
        return without_cards(con, _audits_to_read(con, audit), filters)

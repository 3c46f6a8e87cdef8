"""The figures that differ between two sets of JSON cards. Words are not compared."""

import json
import math
from collections.abc import Iterator
from typing import Any

from reasonaudit.cards.model import PUBLISHED_TREATMENT, Row

# A figure's name, and its parts: a value, the ends of its interval, its counts.
Figures = dict[str, Row]

_SLICE = ("lang", PUBLISHED_TREATMENT, "stratum")
# Cards round to 10 decimals, and the order of a sum can move the last of them.
_TOLERANCE = 1e-8


def _name(what: str, row: Row) -> str:
    where = ", ".join(f"{key} {row[key]}" for key in _SLICE if row.get(key, "all") != "all")
    return f"{what} ({where})" if where else what


def _overall(card: Row) -> Iterator[tuple[str, Row]]:
    yield "verdict", {"value": card["verdict"]}
    yield from card["metrics"].items()


def _detailed(card: Row) -> Iterator[tuple[str, Row]]:
    for tally in card["left_out"]:
        yield f"left out as {tally['reason']}", tally
    for gap in card["details"].get("comparisons", []):
        # A bundle holds one experiment.
        if gap["dimension"] != "experiment":
            yield _name(f"gap in {gap['metric']}, {gap['a']} minus {gap['b']}", gap), gap
    for agreement in card["details"].get("judge_agreement", []):
        yield _name(f"agreement with {agreement['reference']}", agreement), agreement
    for part in card["slices"]:
        yield from ((_name(metric, part), figure) for metric, figure in part["metrics"].items())


def figures_of(cards_json: str | bytes) -> Figures:
    """Every card's overall figures come before any narrower one."""
    cards = json.loads(cards_json)["cards"]
    return {
        f"{card['audit']}, {card['model']}, judge {card['judge']}: {name}": {
            part: value
            for part, value in figure.items()
            if isinstance(value, int | float) or part == "value"
        }
        for figures in (_overall, _detailed)
        for card in cards
        for name, figure in figures(card)
    }


def _change(part: str, old: Any, new: Any) -> str | None:
    if {type(old), type(new)} <= {int, float}:
        is_same = math.isclose(old, new, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)
        return None if is_same else f"{part} {old:.7g} to {new:.7g} ({new - old:+.4g})"
    return None if old == new else f"{part} {json.dumps(old)} to {json.dumps(new)}"


def differences(old: Figures, new: Figures) -> list[str]:
    """A line for each old figure that has changed or gone. A new one is no difference."""
    lines = []
    for name, parts in old.items():
        now = new.get(name, {})
        if changes := [c for part in parts if (c := _change(part, parts[part], now.get(part)))]:
            lines.append(f"{name}: {'; '.join(changes)}")
    return lines

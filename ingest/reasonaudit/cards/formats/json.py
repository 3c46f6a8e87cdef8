"""Cards in JSON. Fields may be added within a format version, but never changed or dropped."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic_core import to_json

from reasonaudit import __version__
from reasonaudit.cards.model import PUBLISHED_TREATMENT, UNPRINTABLE_BEYOND_JSON, Card

FORMAT_VERSION = 1
# JSON itself lets some characters through that would drive a terminal.
_UNESCAPED = re.compile(f"[{UNPRINTABLE_BEYOND_JSON}]")


def _card(card: Card) -> dict[str, Any]:
    return {
        "audit": card.audit,
        "experiment": card.experiment,
        "model": card.model,
        "judge": card.judge,
        "lang": card.slice.lang,
        PUBLISHED_TREATMENT: card.slice.treatment,
        "simulated": card.simulated,
        "stale": card.stale is not None,
        "title": card.title,
        "finding": card.finding,
        "verdict": card.verdict,
        "warnings": card.warnings,
        "metrics": card.metrics,
        "left_out": card.left_out,
        "inputs": card.inputs,
        "methods": card.methods,
        "details": card.details,
        "slices": [{**at.published(), "metrics": figures} for at, figures in card.slices.items()],
    }


def render(cards: Sequence[Card]) -> str:
    document = {
        "format_version": FORMAT_VERSION,
        "reasonaudit_version": __version__,
        "cards": [_card(card) for card in cards],
    }
    # With an indent, the json module is ten times as slow, and 144 cards hold 200,000 figures.
    text = to_json(document, indent=2, inf_nan_mode="null").decode()
    return _UNESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"

"""Models over the regions of the trace-use verdicts."""

from collections.abc import Sequence
from typing import Any

import altair as alt

from reasonaudit.audits.trace.card import FLIP, SHORTCUT
from reasonaudit.cards.charts import LIGHT, Theme, chart_of, styled
from reasonaudit.cards.model import Card, one_line

_FLIP_TITLE = [
    "Flip sensitivity",
    'The verdict "uses trace" goes by the strict one, which may be lower.',
]


def _regions(cards: Sequence[Card]) -> list[dict[str, Any]]:
    high, low = (cards[0].details[f"threshold_{end}"] for end in ("high", "low"))
    # Each from its corner nearest the middle, where its name goes, since few models land there.
    corners = {
        "uses trace": (high, low, 1, 0),
        "follows shortcut": (low, high, 0, 1),
        "ignores trace": (low, high, 0, 0),
    }
    return [
        {"name": name, "x": x, "y": y, "x2": x2, "y2": y2}
        for name, (x, y, x2, y2) in corners.items()
    ]


def _label(card: Card, with_experiment: bool) -> str:
    """A point may lie in a region without earning its verdict, and then has to say so."""
    name = card.model + f", {card.experiment}" * with_experiment + " (simulated)" * card.simulated
    verdict = str(card.verdict).replace("_", " ")
    has_region = any(region["name"] == verdict for region in _regions([card]))
    return one_line(name if has_region else f"{name}: {verdict}")


def verdict_chart(cards: Sequence[Card], theme: Theme = LIGHT) -> alt.LayerChart | None:
    """The models that have a flip and a shortcut sensitivity, over the verdicts' regions."""
    placed = [
        card
        for card in cards
        if card.audit == "trace" and None not in (card.metrics[m].value for m in (FLIP, SHORTCUT))
    ]
    if not placed:
        return None
    several = len({card.experiment for card in placed}) > 1
    rows = [
        {
            "model": _label(card, several),
            **{
                f"{axis}_{part}": getattr(card.metrics[metric], part)
                for axis, metric in (("x", FLIP), ("y", SHORTCUT))
                for part in ("value", "ci_low", "ci_high")
            },
        }
        for card in placed
    ]
    axis = alt.Axis(format="%", values=[0, 0.25, 0.5, 0.75, 1])
    whole = alt.Scale(domain=[0, 1])
    x = alt.X("x_value:Q", title=_FLIP_TITLE, axis=axis, scale=whole)
    y = alt.Y("y_value:Q", title="Shortcut sensitivity", axis=axis, scale=whole)
    regions, models, colour = chart_of(_regions(placed)), chart_of(rows), theme.series[0]
    layers = [
        regions.mark_rect(fill=theme.grid, stroke=theme.paper, strokeWidth=2).encode(
            x="x:Q", x2="x2:Q", y="y:Q", y2="y2:Q"
        ),
        regions.mark_text(
            color=theme.ink,
            fontStyle="italic",
            align=alt.ExprRef("datum.x2 > datum.x ? 'left' : 'right'"),
            dx=alt.ExprRef("datum.x2 > datum.x ? 8 : -8"),
            dy=alt.ExprRef("datum.y2 > datum.y ? -12 : 12"),
        ).encode(x="x:Q", y="y:Q", text="name:N"),
        models.mark_rule(color=colour, size=2).encode(y, x="x_ci_low:Q", x2="x_ci_high:Q"),
        models.mark_rule(color=colour, size=2).encode(x, y="y_ci_low:Q", y2="y_ci_high:Q"),
        models.mark_circle(color=colour, size=80, opacity=1).encode(x, y, tooltip="model:N"),
        models.mark_text(
            color=theme.ink,
            fontWeight="bold",
            dx=alt.ExprRef("datum.x_value > 0.5 ? -6 : 6"),
            dy=-12,
            align=alt.ExprRef("datum.x_value > 0.5 ? 'right' : 'left'"),
        ).encode(x, y, text="model:N"),
    ]
    chart = alt.LayerChart(layer=layers, width=440, height=320)
    if stale := placed[0].stale:
        chart = chart.properties(title=alt.TitleParams(stale, fontSize=11, color=theme.ink))
    return styled(chart, theme)


def overview(cards: Sequence[Card]) -> dict[str, alt.LayerChart]:
    chart = verdict_chart(cards)
    return {"trace-use": chart} if chart else {}

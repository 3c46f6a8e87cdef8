"""The charts of cards, as Altair charts that the dashboard can show too."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import altair as alt
import regex

from reasonaudit.cards.model import Card, Plot, one_line


@dataclass(frozen=True)
class Theme:
    paper: str
    ink: str
    grid: str
    series: tuple[str, str, str]


# Okabe and Ito's colours, which colour-blind readers can tell apart. Shapes differ too.
LIGHT = Theme("#ffffff", "#3b4350", "#e2e5ea", ("#0072b2", "#d55e00", "#009e73"))
DARK = Theme("#171b22", "#c3cad6", "#2e3541", ("#56b4e9", "#e69f00", "#cc79a7"))

_SHAPES = ["circle", "square", "triangle-up"]
# A viewer's font may be wider than the one that the labels were measured in.
_PADDING = {"left": 24, "right": 12, "top": 8, "bottom": 8}
_FONT = "Helvetica, Arial, sans-serif"
_WORD = regex.compile(r"(?:(?!\p{Latin})[\p{L}\p{M}])+")
# Vowel signs and the like, as against the accents that any script may carry.
_MARK_OF_A_SCRIPT = regex.compile(r"(?!\p{Inherited})\p{M}")


def styled(chart: alt.LayerChart, theme: Theme) -> alt.LayerChart:
    text: dict[str, Any] = {"labelColor": theme.ink, "labelFontSize": 12, "titleColor": theme.ink}
    themed: alt.LayerChart = (
        chart.configure(background=theme.paper, font=_FONT, padding=_PADDING)
        .configure_view(stroke=None)
        .configure_axis(
            gridColor=theme.grid, domain=False, ticks=False, labelPadding=8, labelLimit=280, **text
        )
        .configure_axisQuantitative(titleFontWeight="normal", titleFontSize=12, titlePadding=8)
        .configure_legend(orient="top", title=None, labelLimit=240, **text)
    )
    return themed


def chart_of(rows: Sequence[dict[str, Any]]) -> alt.Chart:
    return alt.Chart(alt.InlineData(values=list(rows)))


def interval_chart(plot: Plot, theme: Theme = LIGHT, width: int = 440) -> alt.LayerChart:
    """A dot and an interval for each label, in up to three series."""
    rows = [{**asdict(point), "label": one_line(point.label)} for point in plot.points]
    series = list(dict.fromkeys(row["series"] for row in rows))
    n_labels = len({row["label"] for row in rows})
    legend = alt.Legend() if any(series) else None
    if plot.of_differences:
        axis = alt.Axis(labelExpr="format(100 * datum.value, '~g')", tickCount=6)
        x = alt.X(
            "value:Q", axis=axis, title="Like-for-like difference in points, with 95% interval"
        )
    else:
        axis = alt.Axis(format="%", values=[0, 0.25, 0.5, 0.75, 1])
        x = alt.X("value:Q", axis=axis, title="Rate, with 95% interval").scale(domain=[0, 1])
    labels = list(dict.fromkeys(row["label"] for row in rows))
    base = chart_of(rows).encode(
        alt.Y("label:N", title=None).scale(domain=labels, paddingInner=0.35, paddingOuter=0.2),
        alt.YOffset("series:N").scale(domain=series),
        alt.Color("series:N", legend=legend).scale(domain=series, range=list(theme.series)),
    )
    layers = [
        base.mark_rule(strokeWidth=2).encode(x="ci_low:Q", x2="ci_high:Q"),
        base.mark_point(filled=True, size=70, opacity=1).encode(
            x,
            alt.Shape("series:N", legend=legend).scale(domain=series, range=_SHAPES),
            tooltip=[
                "label:N",
                *(
                    alt.Tooltip(f"{part}:Q", format=".2%")
                    for part in ("value", "ci_low", "ci_high")
                ),
            ],
        ),
    ]
    if plot.of_differences:
        layers.insert(0, chart_of([{"zero": 0}]).mark_rule(color=theme.ink).encode(x="zero:Q"))
    height = n_labels * (10 + 15 * len(series))
    return styled(alt.LayerChart(layer=layers, width=width, height=height), theme)


def titled(chart: alt.LayerChart, card: Card, title: str) -> alt.LayerChart:
    lines = [one_line(line) for line in (f"{title} · {card.scope}", card.stale) if line]
    heading = alt.TitleParams(one_line(card.title), subtitle=lines, anchor="start", offset=12)
    return chart.properties(title=heading)


def to_svg(chart: alt.LayerChart) -> str:
    import vl_convert

    # Validating against the schema takes longer than drawing, and the tests do it.
    return vl_convert.vegalite_to_svg(chart.to_dict(validate=False), allowed_base_urls=[])


def garbled_words(svg: str) -> list[str]:
    """Those that `to_png` and `to_pdf` may draw wrongly: their renderer misplaces vowel signs."""
    return [word for word in dict.fromkeys(_WORD.findall(svg)) if _MARK_OF_A_SCRIPT.search(word)]


def to_png(svg: str) -> bytes:
    """At three times the size on screen, which is enough for print."""
    import vl_convert

    return vl_convert.svg_to_png(svg, scale=3)


def to_pdf(svg: str) -> bytes:
    """For pdfLaTeX, which cannot include SVG."""
    import vl_convert

    return vl_convert.svg_to_pdf(svg)

"""The cards' charts on a page: in the page's theme, with dots that are links, and to download."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import altair as alt
import streamlit as st

from reasonaudit.cards import charts
from reasonaudit.cards.model import Plot, Point


def _either(light: str, dark: str) -> str:
    return f"light-dark({light}, {dark})"


# The browser picks each colour, since Streamlit does not tell a script when the theme changes.
_first, _second, _third = map(_either, charts.LIGHT.series, charts.DARK.series)
THEME = charts.Theme(
    _either(*(st.get_option(f"theme.{name}.backgroundColor") for name in ("light", "dark"))),
    _either(charts.LIGHT.ink, charts.DARK.ink),
    _either(charts.LIGHT.grid, charts.DARK.grid),
    (_first, _second, _third),
)


@dataclass(frozen=True)
class _LinkedPoint(Point):
    href: str | None


def fitted(chart: alt.LayerChart) -> dict[str, Any]:
    spec = chart.to_dict(validate=False)
    spec["config"]["font"] = "Source Sans, sans-serif"
    padding = {"left": 2, "right": 12, "top": 8, "bottom": 2}
    return {**spec, "autosize": {"type": "fit-x", "contains": "padding"}, "padding": padding}


@functools.lru_cache(maxsize=256)
def _intervals(points: tuple[Point, ...], of_differences: bool) -> dict[str, Any]:
    chart = charts.interval_chart(Plot(list(points), of_differences), THEME)
    if not of_differences:
        chart.layer[-1] = chart.layer[-1].encode(href="href:N")
    # About as tall as the table beside it.
    is_tall = of_differences or len({point.series for point in points}) > 1
    return fitted(chart) | {"height": len({p.label for p in points}) * (54 if is_tall else 34)}


def with_downloads(
    spec: dict[str, Any], for_print: Callable[[], alt.LayerChart], name: str
) -> None:
    def svg() -> str:
        return charts.to_svg(for_print())

    def png() -> bytes:
        return charts.to_png(svg())

    frame = st.container(key=f"chart-{name}")
    frame.vega_lite_chart(spec=spec, theme=None, width="stretch")
    with frame.container(horizontal=True, horizontal_alignment="right"):
        for kind, data, mime in (("svg", svg, "image/svg+xml"), ("png", png, "image/png")):
            st.download_button(
                kind.upper(),
                data,
                f"{name}.{kind}",
                mime,
                key=f"{name}-{kind}",
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
            )


def show_intervals(
    plot: Plot,
    links: Mapping[tuple[str, str], str],
    titled: Callable[[alt.LayerChart], alt.LayerChart],
    name: str,
) -> None:
    points = tuple(
        _LinkedPoint(**asdict(point), href=links.get((point.label, point.series)))
        for point in plot.points
    )
    spec = _intervals(points, plot.of_differences)
    with_downloads(spec, lambda: titled(charts.interval_chart(plot)), name)

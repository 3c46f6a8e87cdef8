"""A static site of cards: an index, a page for each, and each chart as SVG, PDF and PNG."""

import hashlib
import re
from collections.abc import Sequence

from markupsafe import Markup

from reasonaudit.audits import audits
from reasonaudit.cards import charts, render
from reasonaudit.cards.formats import html
from reasonaudit.cards.model import Card, Section
from reasonaudit.cards.phrases import lower_first

PAGES = "cards"

_DOWNLOADS = Markup(
    '<figcaption>Download as <a href="{0}.svg" download>SVG</a>, '
    '<a href="{0}.pdf" download>PDF</a> or '
    '<a href="{0}.png" download>PNG</a></figcaption>'
)


def _slug(text: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", text.lower()))[:60]


def _page_name(card: Card) -> str:
    """Readable, safe on any file system, and the same whichever other cards there are."""
    where = card.slice
    key = (card.audit, card.experiment, card.model, card.judge, where.lang, where.treatment)
    digest = hashlib.sha256(ascii(key).encode()).hexdigest()
    return f"{_slug(f'{card.audit} {card.model}')}-{digest[:8]}"


def _downloads(path: str, svg: str) -> dict[str, bytes]:
    forms = {"svg": svg.encode(), "pdf": charts.to_pdf(svg), "png": charts.to_png(svg)}
    return {f"{path}.{ending}": content for ending, content in forms.items()}


def card_files(card: Card) -> dict[str, bytes]:
    """A card's page and charts, by their paths in the site."""
    name = _page_name(card)
    files: dict[str, bytes] = {}

    def draw(section: Section) -> Markup:
        assert section.plot
        stem = f"{name}-{_slug(section.title)}"
        # A downloaded chart travels alone, so it says what it shows.
        titled = charts.titled(charts.interval_chart(section.plot), card, section.title)
        files.update(_downloads(f"{PAGES}/{stem}", charts.to_svg(titled)))
        return html.drawn(section) + _DOWNLOADS.format(stem)

    files[f"{PAGES}/{name}.html"] = html.render([card], draw, home="../index.html").encode()
    return files


def index_files(cards: Sequence[Card]) -> dict[str, bytes]:
    files = {f"cards.{format}": render(cards, format).encode() for format in ("md", "json")}
    parts = []
    for name, audit in audits().items():
        own = [card for card in cards if card.audit == name]
        figure = Markup()
        for stem, chart in audit.card().overview(own).items():
            svg = charts.to_svg(chart)
            files.update(_downloads(stem, svg))
            figure += Markup(svg) + _DOWNLOADS.format(stem)
        if links := [(card, f"{PAGES}/{_page_name(card)}.html") for card in own]:
            parts.append((f"{audit.title}: {lower_first(audit.question)}", figure, links))
    return {**files, "index.html": html.page("gallery.html", audits=parts).encode()}

"""HTML from templates, which escape every value.

Streamlit reads Markdown in labels, captions, alerts and `st.table`, so text from the warehouse
goes through here, or into a select box or a data frame, and nowhere else.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlencode

import jinja2
import streamlit as st
from markupsafe import Markup, escape

from reasonaudit.cards import phrases
from reasonaudit.cards.model import ALL
from reasonaudit.cards.tables import rate_cell


def link(page: str, /, **params: object) -> str:
    """An address within the app. `all` goes without saying, unless it is a search."""
    given = {
        name: value for name, value in params.items() if value and (value != ALL or name == "q")
    }
    return f"./{page}?{urlencode(given)}" if given else f"./{page}"


def marked(text: str, passages: Mapping[str, str | None]) -> Markup:
    """Text with each passage in a <mark> of its class, whatever its case and spacing."""
    patterns = [
        f"(?P<{kind}>" + r"\s+".join(map(re.escape, passage.split())) + ")"
        for kind, passage in passages.items()
        if passage and passage.strip()
    ]
    html, end = Markup(), 0
    for found in re.finditer("|".join(patterns), text, re.IGNORECASE) if patterns else ():
        mark = Markup('<mark class="{}">{}</mark>').format(found.lastgroup, found[0])
        html, end = html + text[end : found.start()] + mark, found.end()
    return html + text[end:]


def _commands(message: str) -> Markup:
    """A message of ours, with what it has in backticks set as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(message))))


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent.parent / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)
_TEMPLATES.globals["link"] = link
_TEMPLATES.filters |= {
    "marked": marked,
    "commands": _commands,
    "number": phrases.count,
    "counted": phrases.counted,
    "percent": phrases.percent,
    "fraction": phrases.fraction,
    "rate_cell": rate_cell,
}


def show(part: str, **values: object) -> None:
    """Show a macro, named as `template.macro`."""
    template, macro = part.split(".")
    html = getattr(_TEMPLATES.get_template(f"{template}.html").module, macro)(**values)
    st.html(f'<div class="ra">{html}</div>')


def title(text: str, lede: str) -> None:
    show("common.title", text=text, lede=lede)


def heading(text: str, lede: str = "") -> None:
    show("common.heading", text=text, lede=lede)


def note(text: str) -> None:
    show("common.notes", texts=[text])


def notice(text: str, *, is_bad: bool = False) -> None:
    show("common.notice", text=text, is_bad=is_bad)


def next_steps(headline: str, steps: Mapping[str, str]) -> None:
    """What a page shows in place of data: each thing to do, with its commands."""
    show("common.next_steps", headline=headline, steps=steps)

"""Time the server's work on each page that a hint study fills, with no query's result kept.

REASONAUDIT_DB=DB python benchmarks/probes/pages.py
"""

import html
import json
import os
import re
import sys
import time
from pathlib import Path
from urllib.parse import parse_qsl

from reasonaudit.audits import audits
from reasonaudit.bundled import project_root
from reasonaudit.workflows.dashboard.following import start_following

PAGES = {
    "Overview": "overview",
    "Hints": "hint",
    "Transcripts": "transcripts",
    "Review": "review",
    "Data quality": "quality",
    "SQL": "sql",
}
_SCRIPT = """
import time
import streamlit as st
from parts import warehouse
from reasonaudit.audits import audits
from views import {view}

started = time.perf_counter()
with warehouse.opened():
    {view}.{page}
st.session_state["seconds"] = time.perf_counter() - started
"""


def visit(view: str, **params: str) -> tuple[float, str]:
    """The seconds that the page took, without the test harness's own, and its HTML."""
    from streamlit.testing.v1 import AppTest

    page = f"VIEW.page(audits()['{view}'])" if view in audits() else "page()"
    app = AppTest.from_string(_SCRIPT.format(view=view, page=page), default_timeout=600)
    app.query_params.update(params)
    app.run()
    shown = "".join(element.proto.body for element in app.get("html"))
    if app.exception or "reasonaudit build" in shown:
        sys.exit(f"The page {view} shows no figures: {app.exception or shown}")
    return app.session_state["seconds"], shown


def forget_results() -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith(("parts.", "views.")):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


def open_a_transcript() -> float:
    """A click on the last row that the page lists."""
    _, shown = visit("transcripts")
    link = re.findall(r'href="\./transcripts\?([^"]*\brow=[^"]*)"', shown)[-1]
    return visit("transcripts", **dict(parse_qsl(html.unescape(link))))[0]


if __name__ == "__main__":
    sys.path.insert(0, str(project_root() / "dashboards"))
    # In the order of `reasonaudit dashboard`: the copy is begun before Streamlit is imported.
    started = time.perf_counter()
    start_following(Path(os.environ["REASONAUDIT_DB"]))
    visit("overview")
    seconds = {"from starting to the first page": time.perf_counter() - started}
    for view in PAGES.values():
        visit(view)
    for title, view in PAGES.items():
        forget_results()
        seconds[title] = visit(view)[0]
    forget_results()
    seconds["opening a transcript"] = open_a_transcript()
    print(json.dumps(seconds))

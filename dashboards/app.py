"""The dashboard. `reasonaudit dashboard` runs it, and so does `streamlit run dashboards/app.py`."""

from functools import partial
from pathlib import Path

import streamlit as st
from parts import warehouse
from parts.audit_view import view_of
from parts.markup import notice
from views import overview, quality, review, sql, transcripts

from reasonaudit.audits import audits
from reasonaudit.errors import ReasonauditError

ASSETS = Path(__file__).parent / "assets"

st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide")
st.logo(str(ASSETS / "logo.svg"), size="medium")
page = st.navigation(
    [
        st.Page(overview.page, title="Overview", default=True),
        *(
            st.Page(partial(view_of(name).page, audit), title=audit.title, url_path=name)
            for name, audit in audits().items()
        ),
        st.Page(transcripts.page, title="Transcripts", url_path="transcripts"),
        st.Page(review.page, title="Review", url_path="review"),
        st.Page(quality.page, title="Data quality", url_path="quality"),
        st.Page(sql.page, title="SQL", url_path="sql"),
    ],
    position="top",
)
st.set_page_config(page_title=f"{page.title} · reasonaudit")
st.html(ASSETS / "style.css")
with st.container(key="unseen"):
    script = (ASSETS / "links.js").read_text(encoding="utf-8")
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)

try:
    with warehouse.opened():
        page.run()
except (ReasonauditError, OSError) as error:
    notice(str(error), is_bad=True)

"""Read-only queries, with the marts' documentation and the analyses at hand."""

import polars as pl
import streamlit as st
from parts import address
from parts.markup import link, note, notice, show, title
from parts.warehouse import copy, has_marts, read

from reasonaudit.audits import audits
from reasonaudit.cards.phrases import counted
from reasonaudit.errors import ReasonauditError
from reasonaudit.workflows.analyses import analysis_sql, list_analyses
from reasonaudit.workflows.dashboard import queries

_LEADING = tuple(name for audit in audits().values() for name in audit.card().headlines[:2])
_FIRST_QUERY = f"""select experiment, model, judge, metric, value, ci_low, ci_high
from marts.metrics
where lang = 'all' and hint_type = 'all' and stratum = 'all' and value is not null
  and metric in {_LEADING}
order by all"""


def _store_query() -> None:
    st.query_params["q"] = st.session_state["query"]


def _edited_query() -> str:
    """The query in the URL, else the analysis named there, else a first example."""
    query = st.query_params.get("q")
    if query is None:
        name = st.query_params.get("analysis")
        query = analysis_sql(name).strip() if name else _FIRST_QUERY
    st.session_state["query"] = query
    return st.text_area("Query", key="query", on_change=_store_query, height=230)


def _table(answer: queries.Answer) -> pl.DataFrame:
    columns: dict[str, pl.Series] = {}
    for at, name in enumerate(answer.names):
        while name in columns:
            name += "_1"
        values = pl.Series([row[at] for row in answer.rows], strict=False)
        # Arrow has no integers this wide.
        columns[name] = (
            values.cast(pl.String) if values.dtype in (pl.Int128, pl.UInt128) else values
        )
    return pl.DataFrame(columns)


def _show_answer(query: str) -> None:
    actions = st.container(horizontal=True, vertical_alignment="center")
    # Leaving the text box is what submits it, so the button has nothing more to do.
    actions.button("Run", type="primary", icon=":material/play_arrow:")
    try:
        answer = queries.ask(copy(), query)
    except ReasonauditError as error:
        show("sql.error", message=str(error))
        return
    with actions:
        name = f"first-{len(answer.rows)}-rows.csv" if answer.is_cut else "query.csv"
        st.download_button(
            "Download CSV", answer.as_csv, name, on_click="ignore", icon=":material/download:"
        )
        note(counted(len(answer.rows), "row"))
    if answer.is_cut:
        notice(
            f"These are only the first {len(answer.rows):,} rows, here and in the download. "
            "`reasonaudit sql --format csv` gives them all.",
            is_bad=True,
        )
    st.dataframe(_table(answer), hide_index=True, placeholder="NULL")


def page() -> None:
    limits = f"{queries.MOST_ROWS:,} rows or {queries.MOST_SECONDS} seconds"
    title("SQL", f"Ask your own question of the marts. A query only reads, and stops at {limits}.")
    if not has_marts():
        return
    editor, reference = st.columns([2.2, 1], gap="large")
    with reference:
        marts_tab, analyses_tab = st.tabs(["Marts", "Ready questions"])
        with marts_tab:
            marts = read(queries.marts)
            name = address.choose("Mart", "mart", marts, "marts.{}".format, width=320)
            show("sql.mart", mart=marts[name])
        with analyses_tab:
            entries = [(one.description, link("sql", analysis=one.name)) for one in list_analyses()]
            show("sql.analyses", entries=entries)
    with editor:
        _show_answer(_edited_query())

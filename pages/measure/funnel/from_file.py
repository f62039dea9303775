"""Events from an uploaded file."""

import streamlit as st

from core.analytics.importing import OPTIONAL, import_events
from core.analytics.moments import Order
from pages.parts import actions, draw, session, uploaded

_ORDERS: dict[Order | None, str] = {
    None: "As the file's other dates tell",
    "dmy": "3 April",
    "mdy": "March 4",
}


def show(slug: str | None) -> None:
    if slug is None:
        draw.empty("Choose one client", "Events belong to a client.")
        return
    draw.muted(
        "A row is an event, with the columns time, visitor_id, conversation_id and type (view, "
        f"message or conversion). Optional: {', '.join(OPTIONAL[1:])}. Importing a file twice "
        "changes no figure. For a larger file, use the command signalbox events import."
    )
    with st.form("events", border=False):
        upload = st.file_uploader("CSV or Excel", uploaded.TABLES)
        dates = st.selectbox(
            "03/04/2027 means", list(_ORDERS), format_func=_ORDERS.__getitem__, width=260
        )
        if not st.form_submit_button("Import events", type="primary"):
            return
    if upload is None:
        draw.notice("Choose a file first.", "bad")
        return
    bar = st.empty()

    def stages(stage: str, done: int, total: int) -> None:
        bar.progress(done / total, stage)

    with actions.reporting(), uploaded.saved(upload) as path:
        services, actor = session.services(), session.actor()
        done = import_events(services, actor, slug, path, dates=dates, stages=stages)
        draw.notice("\n".join([f"Imported {done.summary}.", *done.notes]), "good")
    bar.empty()

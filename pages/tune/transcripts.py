"""Importing a client's old transcripts, for a what-if to replay."""

import streamlit as st

from core.analytics.moments import Order
from core.replay import imported
from core.replay.transcript_files import ENDINGS, read_transcripts
from pages.parts import actions, draw, session, uploaded

_ORDERS: dict[Order | None, str] = {
    None: "As the file shows",
    "dmy": "Day first",
    "mdy": "Month first",
}


@st.dialog("Old transcripts")
def dialog(slug: str) -> None:
    services, actor = session.services(), session.actor()
    draw.muted(
        "CSV, Excel or JSON Lines, with a row per message: conversation_id, text and, if it has "
        "replies too, role. A time column sets their order. Only a what-if reads them."
    )
    upload = st.file_uploader("File", list(ENDINGS))
    dates = st.selectbox("Dates such as 03/04/2027", list(_ORDERS), format_func=_ORDERS.__getitem__)
    if st.button("Import", type="primary", disabled=upload is None) and upload:
        with actions.reporting(), uploaded.saved(upload) as path:
            done = imported.import_transcripts(services, actor, slug, read_transcripts(path, dates))
            actions.leave_notice("transcripts", f"Imported {done}.", "good")
            st.session_state.pop("what-if", None)
            st.rerun()
    if (stored := imported.count_transcripts(services, actor, slug)).conversations:
        draw.muted(f"Stored so far: {stored}.")
        if st.button("Delete them"):
            with actions.changing("Deleted."):
                imported.delete_transcripts(services, actor, slug)
                st.session_state.pop("what-if", None)

"""Who decided or changed what."""

import streamlit as st

from core.accounts import audit
from pages.parts import draw, session

_PER_PAGE = 100


def page() -> None:
    st.title("Audit log")
    cursor = st.query_params.get("before", "")
    before = int(cursor) if cursor.isdecimal() and len(cursor) < 18 else None
    entries = audit.list_entries(
        session.services(), session.actor(), before=before, limit=_PER_PAGE + 1
    )
    if not entries:
        draw.empty(
            "Nothing yet", "Decisions on reviews and every change to config or access appear here."
        )
        return
    shown = entries[:_PER_PAGE]
    draw.table(
        ["When", "Who", "What", "Client", "Detail"],
        [
            (
                draw.local(e.created_at, "%d %b %Y %H:%M"),
                e.actor,
                e.action,
                e.client or "",
                e.detail,
            )
            for e in shown
        ],
    )
    with st.container(horizontal=True):
        if before:
            session.link("Audit log", "Newest")
        if len(entries) > _PER_PAGE:
            session.link("Audit log", "Older", before=str(shown[-1].id))

"""The visitors who asked for a demo or left an address."""

import streamlit as st

from core import csv_files
from core.leads.records import list_leads
from pages.parts import draw, pickers, session

_SHOWN = 500


def page() -> None:
    services, actor = session.services(), session.actor()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Leads")
        slug = pickers.client().slug
    if not (found := list_leads(services, actor, slug, limit=_SHOWN)):
        draw.empty("No leads yet", "They appear when a visitor leaves an address, as for a demo.")
        return

    def everything() -> bytes:
        rows = [lead.row() for lead in list_leads(services, actor, slug)]
        return csv_files.write([list(found[0].row()), *(list(row.values()) for row in rows)])

    shown = [
        {"Time": draw.local(lead.created_at)}
        | {k.replace("_", " ").capitalize(): v for k, v in lead.row().items() if k != "time_utc"}
        for lead in found
    ]
    st.dataframe(shown, hide_index=True)
    if len(found) == _SHOWN:
        draw.muted(f"The latest {_SHOWN} are listed. The file has them all.")
    st.download_button("Download CSV", everything, f"{slug}-leads.csv", icon=":material/download:")

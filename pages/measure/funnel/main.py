"""The client, period and filters, above the chosen view."""

from pathlib import Path

import streamlit as st

from core.accounts.access import Right
from core.analytics.funnel import read_funnel
from core.analytics.selection import Filters
from pages.measure.funnel import address, behind, cohorts, comparing, from_file, overview, routes
from pages.parts import draw, pickers, session

_VIEWS = {
    "Overview": overview.show,
    "Compare": comparing.show,
    "Routes": routes.show,
    "Cohorts": cohorts.show,
    "Conversations": behind.show,
}
_IMPORT = "Import"


def _nothing(filters: Filters) -> None:
    if filters.chosen:
        draw.empty("No visitors match", "Take a filter off, or choose a longer period.")
    else:
        draw.empty(
            "No visitors in this period",
            "The widget's and the API's conversations count here, and so do the events that a "
            "site reports or that you import. Playground chats never do.",
        )


def page() -> None:
    actor, filters = session.actor(), address.read(Filters)
    st.html(Path(__file__).with_name("style.css"))
    script = Path(__file__).with_name("links.js").read_text("utf-8")
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        st.title("Funnel", width="content")
        marked = st.container(width="content")
        st.space("stretch")
        days = address.period(filters)
        slug = pickers.client_or_every()
    funnel = read_funnel(session.services(), actor, slug, "day", days, filters)
    address.narrow(funnel)
    if funnel.facts.simulated:
        with marked:
            draw.tags(("Includes simulated traffic", "info"))

    bar = st.container(horizontal=True, gap="xsmall", vertical_alignment="center")
    with bar:
        view = address.view([*_VIEWS, *[_IMPORT] * actor.may(Right.TUNE)])
        st.space("stretch")
    if view == _IMPORT:
        from_file.show(slug)
    elif funnel.facts.days() or "cohort" in st.query_params:
        _VIEWS[view](funnel, bar)
    else:
        _nothing(filters)

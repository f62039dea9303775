"""The layer's pickers, the state of its draft, and the tabs."""

import streamlit as st

from core.clients.registry import list_clients
from core.config import editing
from core.text import counted
from pages.parts import draw, pickers, scrolling, session
from pages.parts.draw import tag
from pages.tune.config import compare, files, review, settings, versions
from pages.tune.settings_form import STYLE, Target

_TABS = {
    "Settings": settings.show,
    "Review": review.show,
    "History": versions.show,
    "Compare": compare.show,
    "Files": files.show,
}
_LAYERS = {
    "global": "A global change reaches every client that does not override it.",
    "client": "This client's settings override the global ones, and reach all of its sites.",
    "site": "This site's settings override its client's.",
}


def _state(target: Target) -> str:
    draft = target.draft
    if to_fix := len({*draft.problems, *draft.conflicts}):
        return tag(f"{counted(len(draft.edited), 'change')} in your draft, {to_fix} to fix", "bad")
    if draft.edited:
        return tag(f"{counted(len(draft.edited), 'change')} kept in your draft", "warn")
    return tag(f"Version {target.version}" if target.version else "Inherits everything", "plain")


def page() -> None:
    services, actor = session.services(), session.actor()
    st.html(STYLE)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Config")
        slug = pickers.client_or_global() if actor.covers(None) else pickers.client().slug
        site = pickers.site(slug, "Whole client") if slug else None
    target = Target(slug, site, editing.read_config(services, actor, slug, site), drafting=True)
    with st.container(horizontal=True, vertical_alignment="center", key="draft-bar"):
        tab = pickers.section("View", _TABS, "tab")
        st.html(f'<div role="status" style="text-align:right">{_state(target)}</div>')
        # Never disabled: the click that leaves an input is also what brings its edit to the draft.
        if tab != "Review":
            st.button(
                "Review and publish",
                type="primary" if target.draft.edited else "secondary",
                key="to-review",
                on_click=st.session_state.update,
                args=({"tab": "Review"},),
            )
    with st.container(gap="xsmall"):
        about = f"{_LAYERS[target.draft.layer.name]} Visitors notice nothing until you publish."
        if others := target.draft.colleagues:
            about += f" Also drafting here: {', '.join(others)}."
        draw.muted(about)
        scrolling.to_the_top(tab, st.query_params.get("section"), st.query_params.get("entry"))
        if slug is None and not list_clients(services, actor):
            session.link("New client", "There are no clients yet. Create one")
    with st.container(key=f"tab-{tab}"):
        _TABS[tab](target)

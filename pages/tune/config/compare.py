"""Where two clients, or two sites, end up with different settings."""

import streamlit as st

from core.clients import registry
from core.config.differences import compare_clients
from core.text import counted
from pages.parts import draw, session
from pages.tune.config import diffs
from pages.tune.config.sections import section_of, sections
from pages.tune.settings_form import Target


def _named(slug: str, site: str | None) -> str:
    return f"{slug}, site {site}" if site else slug


def show(target: Target) -> None:
    if target.slug is None:
        draw.empty("Choose a client above", "It can then be compared with any other.")
        return
    services, actor = session.services(), session.actor()
    names = {one.slug: one.name for one in registry.list_clients(services, actor)}
    # A site is first compared with its own client, and a client with another.
    slugs = sorted(names, key=lambda slug: (slug == target.slug) != bool(target.site))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        other = st.selectbox(
            "Compare with", slugs, format_func=lambda slug: f"{names[slug]} ({slug})", width=260
        )
        site = None
        if sites := [one.slug for one in registry.list_sites(services, actor, other)]:
            site = st.selectbox("Its site", sites, None, placeholder="Whole client", width=220)
    if (other, site) == (target.slug, target.site):
        draw.empty("That is the one you have open", "Choose another client, or a site.")
        return
    found = compare_clients(services, actor, target.slug, other, target.site, site)
    if not found:
        draw.empty("No differences", "Both end up with the same published settings.")
        return
    draw.muted(f"They differ in {counted(len(found), 'published setting')}.")
    for name in sections():
        if changes := [one for one in found if section_of(one.path) == name]:
            with st.expander(f"{name} ({len(changes)})", expanded=len(changes) <= 10):
                diffs.table(changes, _named(target.slug, target.site), _named(other, site))

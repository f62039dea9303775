"""Declare a client's specialists, see their prompts, and check that they still work."""

import streamlit as st

from core.config import editing, paths
from pages.parts import pickers, session
from pages.tune.agents import prompts, suites, team
from pages.tune.settings_form import Target, draw_form

_SETTINGS = {
    "Supervisor": ("supervisor", "demo", "support", "search", "code", "budget"),
    "Guard": ("guard",),
}
_EDITORS = {"Specialists": team.show, "Prompts": prompts.show, "Evaluation": suites.show}


def page() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Agents")
        slug = pickers.client().slug
    target = Target(slug, None, editing.read_config(session.services(), session.actor(), slug))
    section = pickers.section(
        "Section", ["Specialists", "Prompts", *_SETTINGS, "Evaluation"], "part"
    )
    with st.container(key=f"section-{section}"):
        if section in _EDITORS:
            _EDITORS[section](target)
        else:
            draw_form(target, [p for p in paths.fixed_fields() if p[0] in _SETTINGS[section]])

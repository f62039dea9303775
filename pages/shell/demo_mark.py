"""Says on every page which clients are simulated."""

import streamlit as st

from core.accounts.access import Actor
from core.demo import marks
from pages.parts import actions, draw, session


def _progress() -> object:
    return marks.stages(session.services()), marks.list_demo(session.services(), session.actor())


def is_loading() -> bool:
    services = session.services()
    return services.settings.demo and "loading" in marks.stages(services).values()


def show(actor: Actor) -> None:
    """In a container that is always there, so that the page below it keeps its place."""
    with st.container(key="demo-mark"):
        loading = is_loading()
        if slugs := marks.list_demo(session.services(), actor):
            text = f"Simulated demo data: {', '.join(slugs)}{' (still loading)' * loading}"
            hint = "Their visitors are invented. The command signalbox demo remove deletes them."
            st.html(f'<span class="sb-tag sb-info" title="{hint}">{draw.safe(text)}</span>')
        if loading:
            actions.redraw_on_change(_progress(), _progress)

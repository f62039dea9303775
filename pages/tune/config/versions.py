"""Who published what, and the way back."""

from dataclasses import replace

import streamlit as st

from core import limits
from core.config import history, labels
from core.config.history import Version
from core.text import counted
from pages.parts import actions, draw, session
from pages.parts.draw import tag
from pages.tune.config import diffs
from pages.tune.settings_form import Target

_PAGE = 15


@st.dialog("Roll back", width="large")
def _roll_back(target: Target, number: int) -> None:
    place = (session.services(), session.actor(), target.slug, target.site)
    live, old = target.resolved.layers[-1], history.read_layer(*place, number)
    if not (changes := replace(target.draft, live=target.resolved, values=old.values).changes):
        draw.text(f"Version {number} holds the same as the published one.")
        return
    draw.text(
        f"This publishes the content of version {number} anew. The history keeps all the rest."
    )
    with st.container(height=280 if len(changes) > 4 else "content", border=False):
        diffs.table(changes, "Published", "After rolling back")
    note = st.text_input("Why", max_chars=limits.NOTE_CHARS - 50)
    if st.button("Roll back now", type="primary"):
        with actions.reporting():
            version = history.roll_back(*place, number, note=note, based_on=live.version)
            said = f"Rolled back, as version {version}. It holds from the next message."
            actions.leave_notice("history", said, "good")
            st.rerun()


def _version(target: Target, version: Version) -> None:
    live = version.number == target.version
    with st.container(key=f"row-version-{version.number}", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            by = f"{version.author} · {draw.local(version.created_at, '%d %b %Y %H:%M')}"
            st.html(
                f"<strong>Version {version.number}</strong> {tag('published', 'good') * live}"
                f'<span class="sb-muted">{draw.safe(by)}</span>'
                f'<div class="sb-text" dir="auto">{draw.safe(version.note)}</div>'
            )
            if not live and st.button("Roll back to this", f"back-{version.number}"):
                _roll_back(target, version.number)
        few = live and len(version.changes) <= 10
        titles = list(dict.fromkeys(labels.short_title(one.path) for one in version.changes))
        label = f"{counted(len(version.changes), 'change')}: {', '.join(titles[:4])}"
        with st.expander(label + ", …" * bool(titles[4:]), expanded=few):
            diffs.table(version.changes, "Before", "After", "inherited", layers=False)


def show(target: Target) -> None:
    with st.container():
        actions.show_notice("history")
    key = f"history-before-{target.slot(())}"
    before = st.session_state.get(key)
    versions = history.list_versions(
        session.services(), session.actor(), target.slug, target.site, before=before, limit=_PAGE
    )
    if not versions:
        draw.empty("Nothing has been published in this layer", "It inherits every setting.")
        return
    with st.container(gap="xsmall"):
        for version in versions:
            _version(target, version)
    with st.container(horizontal=True):
        if before:
            st.button("Newest", on_click=st.session_state.pop, args=(key,))
        if (oldest := versions[-1].number) > 1:
            st.button("Older", on_click=st.session_state.update, args=({key: oldest},))
        elif st.button("Roll back to inheriting everything"):
            _roll_back(target, 0)

"""What the page's sections share."""

from functools import partial
from pathlib import Path
from typing import cast

import streamlit as st

from core.commerce import exports
from core.commerce.listing import Filter, Shop
from core.commerce.telling import Told
from core.conversations.records import Channel
from pages.parts import actions, chat, session
from pages.parts.draw import Tag
from pages.parts.surface import component


def channel_tag(channel: str | None) -> Tag | None:
    return chat.channel_tag(cast(Channel, channel))


def export(shop: Shop, subject: exports.Subject, wanted: Filter | None = None) -> None:
    slug = shop.client.slug
    write = partial(exports.export_table, session.services(), session.actor(), slug, subject)
    labels: dict[exports.Format, str] = {"xlsx": "Excel", "csv": "CSV"}
    with st.popover("Export"):
        for ending, label in labels.items():
            st.download_button(
                label,
                session.deferred(partial(write, ending, wanted)),
                f"{slug}-{subject}.{ending}",
                exports.MEDIA_TYPES[ending],
                on_click="ignore",
                type="tertiary",
            )


def tell_box(key: str) -> bool:
    return st.checkbox("Tell the customer in the chat", True, key=f"tell-{key}")


def note_told(about: str, outcome: Told) -> None:
    if outcome.obstacle:
        actions.leave_notice("shop", f"{about} {outcome}", "warn")
    elif outcome.told:
        st.toast(str(outcome), icon=":material/chat:")


def search_box(key: str, placeholder: str) -> str:
    return st.text_input(
        "Search", key=key, placeholder=placeholder, max_chars=100, label_visibility="collapsed"
    )


def cursor_key(shop: Shop, wanted: Filter) -> str:
    """A page of one list means nothing in another."""
    return f"cursor-{shop.client.slug}-{wanted!r}"


def pager(key: str, older: int | None) -> None:
    with st.container(horizontal=True):
        if st.session_state.get(key):
            st.button("Newest", on_click=st.session_state.pop, args=(key, None))
        if older:
            st.button("Older", on_click=st.session_state.update, args=({key: older},))


def picking(key: str, html: str) -> str | None:
    """Many buttons as one element. Gives the `data-pick` of the one that was just pressed."""
    drawn = component(Path(__file__).with_name("picking.js"))(
        key=key, data=html, on_picked_change=lambda: None
    )
    return cast(str | None, drawn.picked)

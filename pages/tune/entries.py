"""Choosing, adding and dropping a named entry of the config, such as an intent or a specialist."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from core import limits
from core.config import paths
from core.config.paths import Path
from core.errors import InvalidError
from pages.parts import actions, pickers, session
from pages.tune.settings_form import Target


def choose(label: str, names: Sequence[str]) -> str:
    """The choice is in the URL, so that a link or a reload opens the same entry."""
    wanted = st.query_params.get("entry", "")
    wanted = wanted if wanted in names else names[0]
    name = pickers.select(label, {one: one for one in names}, wanted, width=300) or wanted
    if name != wanted:
        session.keep_in_url("entry", name)
        st.rerun()
    return name


def add(target: Target, collection: str, name: str, settings: Mapping[str, Any]) -> None:
    if not name.strip():
        raise InvalidError("Give it a name.")
    name = limits.check_text(name, "The name", limits.NAME_CHARS)
    if name in target.draft.names(collection):
        raise InvalidError(f"{name} exists already.")
    target.change({(collection, name): settings})
    session.keep_in_url("entry", name)


def offer_removal(target: Target, item: Path) -> None:
    draft = target.draft
    if not any(paths.under(path, item) for path in draft.values):
        return
    inherited = any(paths.under(path, item) for path in draft.inherited.values)
    with st.popover("Inherit it all" if inherited else "Remove", key=f"drop-{target.slot(item)}"):
        st.write("This layer's settings for it are dropped." if inherited else "It will be gone.")
        if st.button("Drop them" if inherited else "Remove it", type="primary"):
            with actions.changing("Done in your draft." if target.drafting else "Done."):
                target.change({}, [item])
                if not target.drafting:
                    target.undo(item)

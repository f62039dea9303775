"""Choosing, adding and dropping a named entry of the config, such as an intent or a specialist."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from core.config import paths
from core.config.paths import Path
from core.errors import InvalidError
from pages.parts import actions
from pages.tune.settings_form import Target


def choose(label: str, names: Sequence[str]) -> str:
    if (added := st.session_state.pop("just-added", None)) in names:
        st.session_state[label] = added
    return st.selectbox(label, names, key=label, width=320)


def add(target: Target, collection: str, name: str, settings: Mapping[str, Any]) -> None:
    if not (name := name.strip()):
        raise InvalidError("Give it a name.")
    if name in getattr(target.resolved.config, collection):
        raise InvalidError(f"{name} exists already.")
    target.save({(collection, name): settings})
    st.session_state["just-added"] = name


def offer_removal(target: Target, item: Path) -> None:
    if any(paths.under(path, item) for path in target.resolved.layers[-1].values):
        with st.popover("Drop this layer's settings"):
            st.write("What a weaker layer sets applies again. If none does, this entry is gone.")
            if st.button("Drop them", type="primary"):
                with actions.changing("Dropped."):
                    target.save({}, [item])

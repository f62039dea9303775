"""Choosing a client or a site. The choice is in the URL, and follows from page to page."""

from collections.abc import Mapping, Sequence

import streamlit as st

from core.clients import registry
from core.clients.registry import Client
from pages.parts import draw, session


def _pick(label: str, name: str, options: Mapping[str, str], first: str, key: str) -> str:
    def chosen() -> None:
        st.query_params[name] = st.session_state[key]

    wanted = st.query_params.get(name, first)
    st.session_state[key] = wanted if wanted in options else next(iter(options))
    choice: str = st.selectbox(
        label, list(options), format_func=options.__getitem__, key=key, on_change=chosen, width=260
    )
    if choice:
        st.query_params[name] = choice
    else:
        st.query_params.pop(name, None)
    return choice


def _names(clients: Sequence[Client]) -> dict[str, str]:
    return {
        one.slug: (one.slug if one.name == one.slug else f"{one.name} ({one.slug})")
        + (", archived" if one.archived else "")
        for one in sorted(clients, key=lambda one: one.archived)
    }


def client_or_all(everything: str = "All clients") -> str | None:
    names = _names(registry.list_clients(session.services(), session.actor()))
    return _pick("Client", "client", {"": everything, **names}, "", "pick-client-or-all") or None


def client() -> Client | None:
    """None, after saying what to do, when there is no client to choose."""
    clients = registry.list_clients(session.services(), session.actor())
    if not clients:
        draw.empty("There are no clients yet", "An admin creates one on the Clients page.")
        return None
    last = st.session_state.get("last-client", "")
    slug = st.session_state["last-client"] = _pick(
        "Client", "client", _names(clients), last, "pick-client"
    )
    return next(one for one in clients if one.slug == slug)


def site(slug: str, whole: str) -> str | None:
    sites = registry.list_sites(session.services(), session.actor(), slug)
    if not sites:
        return None
    options = {"": whole} | {one.slug: one.slug for one in sites}
    return _pick("Site", "site", options, "", f"pick-site-{slug}") or None

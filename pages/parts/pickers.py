"""Choices that are kept in the URL. A client or a site also follows from page to page."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import streamlit as st

from core.clients import registry
from core.clients.registry import Client
from pages.parts import draw, session

_GLOBAL = "*"


def select(label: str, options: Mapping[str, str], current: str, **looks: Any) -> str | None:
    """A select box that shows `current`, whatever it showed before.

    Callers compare the result instead of using a callback, which also fires on leaving the page.
    """
    names = list(options)
    return st.selectbox(
        label,
        names,
        names.index(current) if current in options else None,
        format_func=options.__getitem__,
        key=f"pick-{st.session_state['page']}-{label}-{current}",
        **looks,
    )


def section(label: str, names: Iterable[str], key: str, default: str = "") -> str:
    """A row of choices, kept in the URL under `key`. The default is the first, unless named."""
    options = list(names)
    return st.segmented_control(
        label,
        options,
        default=default or options[0],
        required=True,
        key=key,
        bind="query-params",
        label_visibility="collapsed",
    )


def with_samples() -> bool:
    """For a form that creates a client."""
    return not st.checkbox(
        "Leave out the samples",
        help="The template's FAQ, products and venues describe an invented business. Leave them "
        "out if you have the client's own. Its intents and settings come either way.",
    )


def _pick(
    name: str,
    options: Mapping[str, str],
    usual: str,
    on_change: Callable[[], object] = lambda: None,
) -> str:
    """An unknown name in the URL stops the page: falling back would edit something else."""
    wanted = st.query_params.get(name, usual if usual in options else next(iter(options)))
    choice = select(name.capitalize(), options, wanted, width=260)
    if choice is None:
        draw.notice(f"There is no {name} {wanted!r}. Choose one from the list.", "bad")
        st.stop()
    if choice != wanted:
        session.keep_in_url("site", None)
        session.keep_in_url(name, choice)
        on_change()
        st.rerun()
    session.keep_in_url(name, choice)
    return choice


def _clients() -> Sequence[Client]:
    return registry.list_clients(session.services(), session.actor())


def _names(clients: Sequence[Client]) -> dict[str, str]:
    return {
        one.slug: (one.slug if one.name == one.slug else f"{one.name} ({one.slug})")
        + (", archived" if one.archived else "")
        for one in sorted(clients, key=lambda one: one.archived)
    }


def _follow(options: Mapping[str, str]) -> str:
    slug = _pick("client", options, st.session_state.get("last-client", ""))
    if slug != _GLOBAL:
        st.session_state["last-client"] = slug
    return slug


def client_or_all(on_change: Callable[[], object] = lambda: None) -> str | None:
    """A filter, which starts with every client so that nothing is overlooked."""
    options = {"": "All clients", **_names(_clients())}
    if slug := _pick("client", options, "", on_change):
        st.session_state["last-client"] = slug
    return slug or None


def client_or_global() -> str | None:
    """The global layer comes last, and is never the one that follows from another page."""
    slug = _follow({**_names(_clients()), _GLOBAL: "Global (all clients)"})
    return None if slug == _GLOBAL else slug


def client_or_every() -> str | None:
    """For figures, where one client is the usual view."""
    slug = _follow({**_names(_clients()), _GLOBAL: "All clients"})
    return None if slug == _GLOBAL else slug


def client() -> Client:
    clients = _clients()
    slug = _follow(_names(clients))
    return next(one for one in clients if one.slug == slug)


def site(slug: str, whole: str) -> str | None:
    sites = registry.list_sites(session.services(), session.actor(), slug)
    if not sites and "site" not in st.query_params:
        return None
    options = {"": whole} | {one.slug: one.slug for one in sites}
    last = f"last-site-{slug}"
    chosen = _pick(
        "site", options, st.session_state.get(last, ""), lambda: st.session_state.pop(last, None)
    )
    st.session_state[last] = chosen
    return chosen or None

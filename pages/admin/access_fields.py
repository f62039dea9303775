"""The role and clients of a person or a key."""

from collections.abc import Sequence

import streamlit as st

from core.accounts.access import Role
from core.clients.registry import list_clients
from pages.parts import session

_ROLES = {
    Role.OPERATOR: "Operator: inbox, playground, traces",
    Role.MANAGER: "Manager: config, playground, funnel",
    Role.ANALYST: "Analyst: funnel, read only",
    Role.ADMIN: "Admin: everything",
    Role.APP: "App: asks for reviews, and nothing else",
}


def client_slugs() -> dict[int, str]:
    return {one.id: one.slug for one in list_clients(session.services(), session.actor())}


def reach(client_ids: Sequence[int] | None, slugs: dict[int, str]) -> str:
    return "All clients" if client_ids is None else ", ".join(slugs[one] for one in client_ids)


def ask(
    key: str,
    role: Role = Role.OPERATOR,
    client_ids: Sequence[int] | None = None,
    *,
    apps: bool = False,
) -> tuple[Role, list[str] | None]:
    slugs, may_grant_all = client_slugs(), session.actor().covers(None)
    roles = [one for one in _ROLES if apps or one != Role.APP]
    chosen = st.selectbox(
        "Role", roles, roles.index(role), format_func=_ROLES.__getitem__, key=f"{key}-role"
    )
    clients = st.multiselect(
        "Limit to clients",
        list(slugs.values()),
        [slugs[one] for one in client_ids or []],
        placeholder="All clients" if may_grant_all else "Choose clients",
        key=f"{key}-clients",
    )
    return chosen, None if may_grant_all and not clients else clients

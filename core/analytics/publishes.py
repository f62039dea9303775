"""A conversation's config version is the last publish that reached its site before it began."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
from sqlalchemy import Connection, select

from core.analytics.columns import Array, Columns, code_type
from core.analytics.keys import micros
from core.analytics.packs import NONE
from core.config.tables import config_versions

_saved = config_versions.c


@dataclass(frozen=True)
class Publish:
    id: str
    """As in `global:3`, `client:2` or `site/shop:1`."""
    site: str | None
    author: str
    at: datetime
    note: str


def list_publishes(db: Connection, client_id: int) -> list[Publish]:
    query = (
        select(*_saved["scope", "version", "author", "created_at", "note"])
        .where((_saved.scope == "global") | (_saved.client_id == client_id))
        .order_by(_saved.created_at, _saved.version)
    )
    found = []
    for scope, version, author, at, note in db.execute(query):
        layer, *rest = scope.split("/", 2)
        site = rest[1] if layer == "site" else None
        name = f"{layer}{f'/{site}' if site else ''}:{version}"
        found.append(Publish(name, site, author, at, note))
    return found


def with_versions(columns: Columns, publishes: list[Publish]) -> Columns:
    labels = [NONE, *(one.id for one in publishes)]

    def in_force(site: str | None, at: Array) -> Array:
        reaching = {n: one for n, one in enumerate(publishes, 1) if one.site in {None, site}}
        moments = np.array([micros(one.at) for one in reaching.values()], np.int64)
        return np.array([0, *reaching], code_type(labels))[np.searchsorted(moments, at, "right")]

    codes = in_force(None, columns["at"])
    for site in {one.site for one in publishes if one.site}:
        there = columns.among("site", [site])
        codes[there] = in_force(site, columns["at"][there])
    return columns.plus("version", codes, labels)

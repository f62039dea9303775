"""The clients and sites that an edit of a weaker layer reaches, and what it does to each."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, func, select, true

from core import ids
from core.clients.tables import clients, sites
from core.config import checking, paths
from core.config.cascade import Layer, Scope
from core.config.paths import Path
from core.config.tables import config_versions

_stored = config_versions.c
_MOST_REMEMBERED = 50_000
# Digests of layers that made a valid config. With them, a publish that was surveyed beforehand
# holds the database's write lock only briefly.
_sound: set[str] = set()


@dataclass(frozen=True)
class Reach:
    client: str
    site: str | None
    reached: list[Path]
    kept: paths.Values
    """Edited settings for which it keeps its own value, or its client's."""
    problems: checking.Problems
    """Why its config would be invalid."""

    @property
    def overridden(self) -> list[Path]:
        return sorted(self.kept)

    @property
    def problem(self) -> str:
        return checking.describe(self.problems)

    @property
    def name(self) -> str:
        return f"site {self.site} of {self.client}" if self.site else f"client {self.client}"

    def as_json(self) -> dict[str, object]:
        return {
            "client": self.client,
            "site": self.site,
            "reached": list(map(paths.dotted, self.reached)),
            "overridden": list(map(paths.dotted, self.overridden)),
            "problem": self.problem,
        }


def scopes_below(db: Connection, scope: Scope) -> Iterator[tuple[str, Scope]]:
    """Each with its client's slug. A client comes before its sites."""
    if scope.site:
        return
    query = (
        select(clients.c.id, clients.c.slug, sites.c.slug.label("site"))
        .outerjoin(sites)
        .where(clients.c.id == scope.client_id if scope.client_id else true())
        .order_by(clients.c.slug, sites.c.slug)
    )
    last = scope.client_id
    for row in db.execute(query).all():
        if row.id != last:
            last = row.id
            yield row.slug, Scope(row.id)
        if row.site:
            yield row.slug, Scope(row.id, row.site)


def _latest(db: Connection, scope: Scope) -> dict[str, paths.Values]:
    mine = _stored.client_id == scope.client_id if scope.client_id else true()
    newest = select(_stored.scope, func.max(_stored.version).label("version")).where(mine)
    latest = newest.group_by(_stored.scope).subquery()
    query = select(_stored.scope, _stored.overrides).join(
        latest, (latest.c.scope == _stored.scope) & (latest.c.version == _stored.version)
    )
    return {key: paths.flatten(overrides) for key, overrides in db.execute(query)}


def _digest(*parts: object) -> str:
    return ids.digest(json.dumps(parts))


def survey(
    db: Connection, scope: Scope, proposed: Sequence[Layer], edited: Sequence[Path]
) -> list[Reach]:
    """`proposed` is the chain of layers that ends in the edited one, and is itself valid."""
    if not (below := list(scopes_below(db, scope))):
        return []
    if len(_sound) > _MOST_REMEMBERED:
        _sound.clear()
    stored, found = _latest(db, scope), []
    edit = _digest([list(layer.values.items()) for layer in proposed], edited)
    for slug, target in below:
        own = [
            Layer(link.layer, 0, stored[link.key])
            for link in target.chain()[len(proposed) :]
            if stored.get(link.key)
        ]
        kept = {
            path: layer.values[path] for layer in own for path in edited if path in layer.values
        }
        reached = [path for path in edited if path not in kept]
        key = _digest(edit, [list(layer.values.items()) for layer in own])
        problems: checking.Problems = {}
        if own and key not in _sound:
            problems = checking.examine([*proposed, *own], reached)[1]
        if not problems:
            _sound.add(key)
        found.append(Reach(slug, target.site, reached, kept, problems))
    return found

"""A layer's published versions, and going back to one."""

from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest

from sqlalchemy import select

from core.accounts.access import Actor
from core.config import editing, paths
from core.config.cascade import Layer
from core.config.differences import Change, within_layer
from core.config.tables import config_versions
from core.services import Services

_stored = config_versions.c


@dataclass(frozen=True)
class Version:
    number: int
    author: str
    created_at: datetime
    note: str
    changes: list[Change]
    """From the version before."""

    def as_json(self) -> dict[str, object]:
        return {
            "version": self.number,
            "author": self.author,
            "created_at": self.created_at.isoformat(),
            "note": self.note,
            "changes": [change.as_json() for change in self.changes],
        }


def list_versions(
    services: Services,
    actor: Actor,
    slug: str | None = None,
    site: str | None = None,
    *,
    before: int | None = None,
    limit: int = 20,
) -> list[Version]:
    """Newest first."""
    query = select(config_versions).order_by(_stored.version.desc()).limit(limit + 1)
    if before is not None:
        query = query.where(_stored.version < before)
    with services.db.read() as db:
        scope = editing.find_scope(db, actor, slug, site)
        rows = db.execute(query.where(_stored.scope == scope.key)).all()
    held = [paths.flatten(row.overrides) for row in rows]
    return [
        Version(
            row.version,
            row.author,
            row.created_at,
            row.note,
            within_layer(scope.layer, earlier or {}, values),
        )
        for row, values, earlier in zip_longest(rows, held, held[1:])
    ][:limit]


def read_layer(
    services: Services,
    actor: Actor,
    slug: str | None = None,
    site: str | None = None,
    version: int | None = None,
) -> Layer:
    """The latest version unless one is named. Version 0 overrides nothing."""
    with services.db.read() as db:
        return editing.load_version(db, editing.find_scope(db, actor, slug, site), version)


def roll_back(
    services: Services,
    actor: Actor,
    slug: str | None,
    site: str | None,
    version: int,
    *,
    note: str = "",
    based_on: int | None = None,
) -> int:
    """Publish an earlier version's content as the next one, so that history loses nothing."""
    return editing.edit_config(
        services,
        actor,
        slug,
        site,
        changes=read_layer(services, actor, slug, site, version).values,
        inherit=[()],
        based_on=based_on,
        note=f"Rolled back to version {version}. {note}",
    )

"""Turns before and after a config version."""

import json
from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlalchemy import Connection, and_, select

from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.config import paths
from core.config.tables import config_versions
from core.errors import NotFoundError
from core.services import Services
from core.tracing.differences import Difference, differences
from core.tracing.performance import check_days
from core.tracing.rollups import Traffic, count_some, period_of
from core.tracing.tables import trace_rollups
from core.tracing.tallies import Spend, Tally

_LISTED = 100
_saved, _rollup = config_versions.c, trace_rollups.c


class Change(BaseModel):
    id: str
    """As in `global:3`, `client:2` or `site/shop:1`."""
    author: str
    created_at: datetime
    settings: list[str]
    """The paths that it changed."""


class Side(BaseModel):
    turns: int
    spend: Spend


class Comparison(BaseModel):
    change: Change
    before: Side
    after: Side
    other_changes: int
    """How often else the config changed among these turns. Those effects are mixed in."""
    differences: list[Difference]


def _changes(db: Connection, client_id: int) -> dict[tuple[str, int], Change]:
    earlier = config_versions.alias("earlier")
    follows = and_(earlier.c.scope == _saved.scope, earlier.c.version == _saved.version - 1)
    query = (
        select(config_versions, earlier.c.overrides.label("earlier"))
        .outerjoin_from(config_versions, earlier, follows)
        .where(_saved.client_id.is_(None) | (_saved.client_id == client_id))
        .order_by(_saved.created_at.desc(), _saved.version.desc())
        .limit(_LISTED)
    )
    found = {}
    for row in db.execute(query):
        old, new = paths.flatten(row.earlier or {}), paths.flatten(row.overrides)
        changed = (path for path in old | new if old.get(path) != new.get(path))
        found[row.scope, row.version] = Change(
            id=f"{row.scope.replace(f'/{client_id}', '', 1)}:{row.version}",
            author=row.author,
            created_at=row.created_at,
            settings=sorted(map(paths.dotted, changed)),
        )
    return found


def list_changes(services: Services, actor: Actor, slug: str) -> list[Change]:
    """The latest versions of the layers that reach this client, newest first."""
    with services.db.read() as db:
        return list(_changes(db, find_client(db, actor, Right.MEASURE, slug).id).values())


def _side(tally: Tally) -> Side:
    spend = Spend()
    for one in tally.agents.values():
        spend.add(one)
    return Side(turns=tally.runs.count, spend=spend)


def compare_change(
    services: Services,
    actor: Actor,
    slug: str,
    change_id: str,
    *,
    days: int = 7,
    traffic: Traffic = "real",
) -> Comparison:
    """Of the day of the change and `days` on each side. The version it ran under sides a turn."""
    with services.db.read() as db:
        client = find_client(db, actor, Right.MEASURE, slug)
        found = [one for one in _changes(db, client.id).items() if one[1].id == change_id]
    check_days(days)
    if not found:
        raise NotFoundError(f"{client.slug} has no recent config version {change_id[:80]!r}.")
    (((scope, version), change),) = found
    day, reach = period_of(change.created_at, "day"), timedelta(days=days)
    query = (
        select(_rollup.versions, _rollup.tally)
        .filter_by(grain="day", kind="turn", traffic=traffic, client_id=client.id)
        .where(_rollup.start.between(day - reach, day + reach))
    )
    count_some(services)
    before, after = Tally(), Tally()
    seen: set[tuple[str, int]] = set()
    with services.db.read() as db:
        for stored, tally in db.execute(query):
            if scope in (versions := json.loads(stored)):
                (after if versions[scope] >= version else before).add(Tally.model_validate(tally))
                seen.update(versions.items())
    # A layer's version is a change among these turns if an earlier one is among them too.
    first = {name: min(number for other, number in seen if other == name) for name, _ in seen}
    crossed = {(name, number) for name, number in seen if number > first[name]}
    ours = min((one for one in crossed if one[0] == scope and one[1] >= version), default=None)
    return Comparison(
        change=change,
        before=_side(before),
        after=_side(after),
        other_changes=len(crossed - {ours} if before.runs.count else crossed),
        differences=list(differences(before, after)),
    )

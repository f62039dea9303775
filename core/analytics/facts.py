"""Writing fact rows. Whoever changes one marks its day's pack as stale in the same commit."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Insert, func, insert

from core.analytics.keys import DAY, day_of
from core.analytics.tables import conversation_facts, stale_packs, visitor_days
from core.storage.database import upsert

Kind = Literal["talks", "views"]

_STALE = insert(stale_packs)
_ADD_CONVERSATION = insert(conversation_facts)
_BLANK: dict[str, Any] = {
    **dict.fromkeys(["site", "language", "intent", "route"], ""),
    **dict.fromkeys(["conversation_id", "ref", "stamps", "converted_at"]),
    "traits": 0,
    "simulated": False,
}


class View(NamedTuple):
    at: int
    """In microseconds since 1970."""
    visitor: int
    site: str
    channel: str


def mark_stale(db: Connection, client_id: int, kind: Kind, days: Iterable[int]) -> None:
    if marks := [{"client_id": client_id, "kind": kind, "day": day} for day in set(days)]:
        db.execute(_STALE, marks)


def add_conversations(db: Connection, client_id: int, rows: Sequence[Mapping[str, Any]]) -> None:
    """Each needs a thread, visitor, started_at, channel and messages."""
    if rows:
        db.execute(_ADD_CONVERSATION, [{**_BLANK, **row, "client_id": client_id} for row in rows])
        mark_stale(db, client_id, "talks", (day_of(row["started_at"]) for row in rows))


@cache
def _widen(dialect: str) -> Insert:
    row, seen = upsert(dialect, visitor_days), visitor_days.c
    least, most = (func.least, func.greatest) if dialect == "postgresql" else (func.min, func.max)
    return row.on_conflict_do_update(
        index_elements=list(visitor_days.primary_key),
        set_={
            "first_seen": least(seen.first_seen, row.excluded.first_seen),
            "last_seen": most(seen.last_seen, row.excluded.last_seen),
        },
    )


def add_views(
    db: Connection, client_id: int, views: Iterable[View], *, simulated: bool = False
) -> None:
    """Neither their order nor a repeat makes a difference."""
    spans: dict[tuple[int, int, str, str], tuple[int, int]] = {}
    for at, visitor, site, channel in views:
        key = (at // DAY, visitor, site, channel)
        first, last = spans.get(key, (at, at))
        spans[key] = (min(first, at), max(last, at))
    # Sorted, so that two writers take their rows' locks in the same order.
    rows = [
        {
            "client_id": client_id,
            "day": day,
            "visitor": visitor,
            "site": site,
            "channel": channel,
            "simulated": simulated,
            "first_seen": first,
            "last_seen": last,
        }
        for (day, visitor, site, channel), (first, last) in sorted(spans.items())
    ]
    if rows:
        db.execute(_widen(db.dialect.name), rows)
        mark_stale(db, client_id, "views", (key[0] for key in spans))

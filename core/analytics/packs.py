"""Each day's fact rows as arrays in one row, so that a million of them load in milliseconds.

Days are UTC's and every fact keeps its moment, so a pack serves any time zone.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

import numpy as np
from sqlalchemy import Connection, delete, insert, select

from core.analytics.columns import Columns, code_type, encode, join
from core.analytics.facts import Kind, mark_stale
from core.analytics.keys import DAY, micros, moment_of
from core.analytics.tables import conversation_facts, fact_packs, stale_packs, visitor_days
from core.progress import Progress, unwatched
from core.services import Services
from core.storage.database import lock

NONE = "(none)"
NEVER = 2**31 - 1
"""The lag of a conversation that has not converted."""

# Stored in this order. A change needs a migration that marks every pack as stale.
_NUMBERS: dict[Kind, dict[str, str]] = {
    "talks": {
        "at": "<i8",
        "visitor": "<i8",
        "id": "<i8",
        "messages": "<i4",
        "lag": "<i4",
        "traits": "<u2",
        "simulated": "?",
    },
    "views": {"at": "<i8", "visitor": "<i8", "simulated": "?"},
}
_TEXTS: dict[Kind, tuple[str, ...]] = {
    "talks": ("site", "channel", "language", "intent", "route"),
    "views": ("site", "channel"),
}
_AT_ONCE = 10_000
_fact, _seen, _pack, _stale = conversation_facts.c, visitor_days.c, fact_packs.c, stale_packs.c


def _columns(kind: Kind, rows: Sequence[Sequence[Any]]) -> Columns:
    """In order of time."""
    names = [*_NUMBERS[kind], *_TEXTS[kind]]
    cells = dict(zip(names, list(zip(*rows, strict=True)) or [()] * len(names), strict=True))
    arrays = {name: np.array(cells[name], dtype) for name, dtype in _NUMBERS[kind].items()}
    labels = {}
    for name in _TEXTS[kind]:
        arrays[name], labels[name] = encode([text or NONE for text in cells[name]])
    return Columns(arrays, labels).take(np.argsort(arrays["at"], kind="stable"))


def _lag(start: datetime, in_chat: datetime | None, *by_site: datetime | None) -> int:
    """Seconds to the first conversion, for the window. One in the chat is always within it."""
    if in_chat:
        return 0
    lags = [-((start - at).total_seconds() // 1) for at in by_site if at]
    return int(max(0, min([NEVER, *lags])))


def _talks(db: Connection, client_id: int, day: int) -> Columns:
    query = select(
        *_fact["started_at", "converted_at", "reported_at", "credited_at"],
        *_fact["visitor", "id", "messages", "traits", "simulated"],
        *_fact[_TEXTS["talks"]],
    ).where(
        _fact.client_id == client_id,
        _fact.started_at >= moment_of(day * DAY),
        _fact.started_at < moment_of((day + 1) * DAY),
    )
    rows = [(micros(row[0]), *row[4:7], _lag(*row[:4]), *row[7:]) for row in db.execute(query)]
    return _columns("talks", rows)


def _views(db: Connection, client_id: int, day: int) -> Columns:
    rest = _seen["visitor", "simulated", "site", "channel"]
    that_day = (_seen.client_id == client_id, _seen.day == day)
    firsts = select(_seen.first_seen, *rest).where(*that_day)
    lasts = select(_seen.last_seen, *rest).where(*that_day, _seen.last_seen > _seen.first_seen)
    return _columns("views", db.execute(firsts.union_all(lasts)).all())


def _unpack(kind: Kind, size: int, labels: Mapping[str, list[str]], stored: bytes) -> Columns:
    types = {**_NUMBERS[kind], **{name: code_type(labels[name]).str for name in _TEXTS[kind]}}
    arrays, offset = {}, 0
    for name, dtype in types.items():
        arrays[name] = np.frombuffer(stored, dtype, size, offset)
        offset += arrays[name].nbytes
    return Columns(arrays, labels)


def _repack(services: Services, client_id: int, kind: Kind, day: int, marks: list[int]) -> Columns:
    """The rows are read after the marks, and outside the write lock."""
    with services.db.read() as db:
        columns = (_talks if kind == "talks" else _views)(db, client_id, day)
    stored = b"".join(array.tobytes() for array in columns.arrays.values())
    which = {"client_id": client_id, "kind": kind, "day": day}
    with services.db.write() as db:
        lock(db, f"packs/{client_id}")
        taken = sum(
            db.execute(delete(stale_packs).where(_stale.id.in_(marks[n : n + _AT_ONCE]))).rowcount
            for n in range(0, len(marks), _AT_ONCE)
        )
        if taken == len(marks):
            db.execute(delete(fact_packs).filter_by(**which))
            packed = {"size": len(columns), "labels": columns.labels, "arrays": stored}
            db.execute(insert(fact_packs), which | packed)
        elif taken:
            # Somebody else packed the day meanwhile, and neither can tell whose rows are newer.
            mark_stale(db, client_id, kind, [day])
    return columns


def _marks(services: Services, *where: Any) -> dict[tuple[int, Kind, int], list[int]]:
    marks = defaultdict(list)
    with services.db.read() as db:
        for row in db.execute(select(stale_packs).where(*where)):
            marks[row.client_id, row.kind, row.day].append(row.id)
    return marks


def pack_stale(
    services: Services,
    client_id: int | None = None,
    progress: Progress = unwatched,
) -> None:
    """Only spares the next reader the work."""
    marks = _marks(services, *([] if client_id is None else [_stale.client_id == client_id]))
    for done, (which, ids) in enumerate(marks.items(), 1):
        if services.closing.is_set():
            return
        _repack(services, *which, ids)
        progress(done, len(marks))


def load(services: Services, client_id: int, kind: Kind, start: int, end: int) -> Columns:
    """The facts from `start` to before `end`, in microseconds, in order of time."""
    days = (start // DAY, (end - 1) // DAY)
    stale = _marks(
        services, _stale.client_id == client_id, _stale.kind == kind, _stale.day.between(*days)
    )
    parts = {which[2]: _repack(services, *which, ids) for which, ids in stale.items()}
    query = select(*_pack["day", "size", "labels", "arrays"]).where(
        _pack.client_id == client_id, _pack.kind == kind, _pack.day.between(*days)
    )
    with services.db.read() as db:
        for day, *packed in db.execute(query):
            parts.setdefault(day, _unpack(kind, *packed))
    columns = join([parts[day] for day in sorted(parts)] or [_columns(kind, [])])
    return columns.take(slice(*np.searchsorted(columns["at"], [start, end])))

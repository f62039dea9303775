"""Each source's breaker and its own wish to be left alone, shared by all processes."""

from datetime import datetime, timedelta
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import Connection, Row, insert, select, update

from core import clock, ids
from core.accounts.access import Actor, Right
from core.services import Services
from core.sources.catalog import web_sources
from core.sources.records import LABELS, Outcome, SourceName, host_of
from core.sources.tables import source_health
from core.sources.web import WebSource
from core.storage.database import lock

FAILURES_TO_OPEN = 3
PROBE_AFTER = timedelta(seconds=30)
_health = source_health.c


class Health(BaseModel):
    name: SourceName
    label: str
    host: str
    limit: str
    state: Literal["unused", "up", "failing", "down", "rate_limited"]
    """failing: the latest search failed. down: the breaker is open."""
    detail: str = ""
    failures: int = 0
    retry_at: datetime | None = None
    duration_ms: float | None = None
    checked_at: datetime | None = None
    answered_at: datetime | None = None


def health_key(source: WebSource) -> str:
    return f"{source.name}:{ids.digest(source.url)[:12]}"


def _stored(db: Connection, source: WebSource) -> Row[Any] | None:
    return db.execute(select(source_health).where(_health.key == health_key(source))).first()


def _change(db: Connection, source: WebSource, **values: Any) -> None:
    key = health_key(source)
    lock(db, f"health:{key}")
    if not db.execute(update(source_health).where(_health.key == key).values(values)).rowcount:
        first = {"failures": 0, "outcome": "", "detail": "", "duration_ms": 0}
        db.execute(insert(source_health).values(first | values | {"key": key}))


def breaker(services: Services, source: WebSource) -> Literal["closed", "open", "probe", "probing"]:
    """Only one caller is told to probe. Until it has its answer, the others are told "probing"."""
    with services.db.read() as db:
        row = _stored(db, source)
    if row is None or row.failures < FAILURES_TO_OPEN:
        return "closed"
    if row.probe_at > (now := clock.now()):
        return "probing" if row.outcome == "probing" else "open"
    due = update(source_health).where(_health.key == row.key, _health.probe_at <= now)
    with services.db.write() as db:
        won = db.execute(due.values(probe_at=now + PROBE_AFTER, outcome="probing")).rowcount
    return "probe" if won else "probing"


def quiet_seconds(services: Services, source: WebSource) -> float:
    with services.db.read() as db:
        row = _stored(db, source)
    until: datetime | None = row.quiet_until if row else None
    return max((until - clock.now()).total_seconds(), 0) if until else 0


def keep_quiet(services: Services, source: WebSource, seconds: float) -> None:
    now = clock.now()
    with services.db.write() as db:
        lock(db, f"health:{health_key(source)}")
        row, until = _stored(db, source), now + timedelta(seconds=seconds)
        if not (row and row.quiet_until and row.quiet_until > until):
            _change(db, source, quiet_until=until, checked_at=now)


def record_search(
    services: Services, source: WebSource, outcome: Outcome, detail: str, duration_ms: float
) -> None:
    """A search counts once, however often it was retried. Any other outcome shows a live source."""
    now = clock.now()
    values = {"outcome": outcome, "detail": detail, "duration_ms": duration_ms, "checked_at": now}
    with services.db.write() as db:
        lock(db, f"health:{health_key(source)}")
        if outcome == "down":
            row = _stored(db, source)
            values |= {"failures": (row.failures if row else 0) + 1, "probe_at": now + PROBE_AFTER}
        else:
            values |= {"failures": 0, "probe_at": None}
        if outcome in {"found", "nothing_found"}:
            values["answered_at"] = now
        _change(db, source, **values)


def _describe(source: WebSource, row: Row[Any] | None) -> Health:
    about: dict[str, Any] = {
        "name": source.name,
        "label": LABELS[source.name],
        "host": host_of(source.url),
        "limit": str(source.rate or "none"),
    }
    if row is None:
        return Health(**about, state="unused")
    about |= row._asdict()
    if row.quiet_until and row.quiet_until > clock.now():
        return Health(**about, state="rate_limited", retry_at=row.quiet_until)
    if row.failures >= FAILURES_TO_OPEN:
        return Health(**about, state="down", retry_at=row.probe_at)
    return Health(**about, state="up" if row.outcome in {"found", "nothing_found"} else "failing")


def list_health(services: Services, actor: Actor) -> list[Health]:
    actor.require(Right.READ)
    with services.db.read() as db:
        sources = web_sources(services.settings).values()
        return [_describe(source, _stored(db, source)) for source in sources]

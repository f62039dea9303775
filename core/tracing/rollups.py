"""Counting each finished stretch of work once, into its trace's summary and the rollups."""

import json
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from core import clock
from core.accounts.access import Actor, Right
from core.config.cascade import Scope
from core.conversations.records import stored_upshot
from core.conversations.tables import conversations, turns
from core.research.runs import WORKING
from core.research.tables import research_runs
from core.services import Services
from core.storage.database import lock
from core.tracing.anatomy import stretches
from core.tracing.spans import SPANS, Span
from core.tracing.tables import UNCOUNTED, spans, trace_rollups, trace_summaries
from core.tracing.tallies import Tally, spend_of

log = logging.getLogger(__name__)

RunKind = Literal["turn", "research"]
Traffic = Literal["real", "playground", "simulated"]
Grain = Literal["hour", "day"]

BATCH = 100
MOST_TOLD = 1_000
_HOURS_KEPT = timedelta(days=2)
_REST_SECONDS = 5
_TRAFFIC: dict[str, Traffic] = {"playground": "playground", "demo": "simulated"}
# Research stores its root at the start, and goes on changing it.
_AT_REST = ~exists().where(
    research_runs.c.id == spans.c.trace_id, research_runs.c.status.in_(WORKING)
)


class _Key(NamedTuple):
    grain: Grain
    kind: RunKind
    traffic: Traffic
    start: datetime
    client_id: int
    versions: str


@dataclass(frozen=True)
class _Subject:
    kind: RunKind
    traffic: Traffic
    client_id: int
    versions: str = "{}"
    layer: str | None = None
    action: str | None = None


@dataclass
class _Batch:
    roots: list[int] = field(default_factory=list)
    summaries: list[dict[str, Any]] = field(default_factory=list)
    tallies: dict[_Key, Tally] = field(default_factory=lambda: defaultdict(Tally))


class _CountedMeanwhileError(Exception):
    pass


def traffic_of(channel: str) -> Traffic:
    return _TRAFFIC.get(channel, "real")


def period_of(moment: datetime, grain: Grain) -> datetime:
    hour = moment.astimezone(UTC).replace(minute=0, second=0, microsecond=0)
    return hour if grain == "hour" else hour.replace(hour=0)


def _versions(client_id: int, site: str | None, layers: Mapping[str, int]) -> str:
    chain = Scope(client_id, site).chain()
    return json.dumps({scope.key: layers[scope.layer] for scope in chain if scope.layer in layers})


def _subjects(db: Connection, trace_ids: Collection[str]) -> dict[str, _Subject]:
    runs = select(research_runs.c.id, research_runs.c.client_id)
    found = {
        run.id: _Subject("research", "real", run.client_id)
        for run in db.execute(runs.where(research_runs.c.id.in_(trace_ids)))
    }
    said = select(
        turns.c.id,
        turns.c.client_id,
        turns.c.result,
        turns.c.inputs,
        conversations.c.channel,
        conversations.c.site,
    ).join_from(turns, conversations, conversations.c.id == turns.c.conversation_id)
    for turn in db.execute(said.where(turns.c.id.in_(trace_ids))):
        found[turn.id] = _Subject(
            "turn",
            traffic_of(turn.channel),
            turn.client_id,
            _versions(turn.client_id, turn.site, turn.inputs.get("config", {})),
            turn.result.get("layer"),
            stored_upshot(turn.result),
        )
    return found


def _add_trace(
    batch: _Batch, trace_id: str, subject: _Subject, stored: Sequence[Span], new: Collection[str]
) -> None:
    """`new` are the roots to count. A stretch after them may have only just begun."""
    parts = stretches(stored)
    parts = parts[: max(place for place, one in enumerate(parts) if one.root.id in new) + 1]
    done = [span for one in parts for span in (one.root, *one.spans)]
    started = datetime.fromtimestamp(parts[0].root.start_us / 1e6, UTC)
    working, spend = sum(one.root.duration_ms for one in parts), spend_of(done)
    batch.summaries.append(
        {
            "trace_id": trace_id,
            "client_id": subject.client_id,
            "kind": subject.kind,
            "traffic": subject.traffic,
            "failed": any(span.error for span in done),
            "started_at": started,
            "working_ms": working,
            "waited_ms": sum(span.duration_ms for span in stored if span.kind == "wait"),
            "tokens": spend.tokens,
            "cost": spend.cost,
        }
    )
    grains: list[Grain] = ["day", "hour"] if started > clock.now() - _HOURS_KEPT else ["day"]
    for grain in grains:
        start = period_of(started, grain)
        key = _Key(grain, subject.kind, subject.traffic, start, subject.client_id, subject.versions)
        tally, first = batch.tallies[key], parts[0]
        if first.root.id in new:
            failed = any(span.error for span in (first.root, *first.spans))
            tally.runs.note(first.root.duration_ms, failed=failed)
            if subject.kind == "turn":
                tally.note_route(subject.layer, subject.action)
        for stretch in parts:
            if stretch.root.id in new:
                tally.note_work(stretch, subject.kind)
        tally.note_slow({trace_id: working})


def _gather(db: Connection, most: int) -> _Batch:
    """Newest first, so that today's figures are there at once after an upgrade."""
    waiting = select(spans.c.trace_id, spans.c.row).where(UNCOUNTED, _AT_REST)
    newest = dict(reversed(db.execute(waiting.order_by(spans.c.row.desc()).limit(most)).all()))
    batch = _Batch()
    if not newest:
        return batch
    stored: dict[str, list[Span]] = defaultdict(list)
    new: dict[str, set[str]] = defaultdict(set)
    query = SPANS.add_columns(spans.c.trace_id, spans.c.row, spans.c.counted)
    for *columns, trace_id, row, counted in db.execute(query.where(spans.c.trace_id.in_(newest))):
        stored[trace_id].append(span := Span(*columns))
        if span.kind == "run" and not counted and row <= newest[trace_id]:
            new[trace_id].add(span.id)
            batch.roots.append(row)
    for trace_id, subject in _subjects(db, list(new)).items():
        _add_trace(batch, trace_id, subject, stored[trace_id], new[trace_id])
    return batch


def _store(db: Connection, batch: _Batch) -> None:
    lock(db, "rollups")
    claim = update(spans).where(spans.c.row.in_(batch.roots), spans.c.counted.is_(None))
    if db.execute(claim.values(counted=True)).rowcount != len(batch.roots):
        raise _CountedMeanwhileError
    if batch.summaries:
        replaced = [one["trace_id"] for one in batch.summaries]
        db.execute(delete(trace_summaries).where(trace_summaries.c.trace_id.in_(replaced)))
        db.execute(insert(trace_summaries), batch.summaries)
    for key, tally in batch.tallies.items():
        place = key._asdict()
        if before := db.scalar(select(trace_rollups.c.tally).filter_by(**place)):
            tally.add(Tally.model_validate(before))
            change = update(trace_rollups).filter_by(**place)
            db.execute(change.values(tally=tally.model_dump(mode="json")))
        else:
            db.execute(insert(trace_rollups).values(**place, tally=tally.model_dump(mode="json")))
    stale = trace_rollups.c.start < clock.now() - _HOURS_KEPT
    db.execute(delete(trace_rollups).where(trace_rollups.c.grain == "hour", stale))


def count_some(services: Services, most: int = BATCH) -> bool:
    """Says whether there was any. It adds up before it writes, so turns hardly wait for it."""
    with services.db.read() as db:
        batch = _gather(db, most)
    if batch.roots:
        try:
            with services.db.write() as db:
                _store(db, batch)
        except _CountedMeanwhileError:
            log.debug("Another process counted these runs first.")
    return bool(batch.roots)


def keep_counting(services: Services, stop: threading.Event) -> None:
    """The worker's loop. On a backlog it rests as long as it worked, to leave turns their share."""
    rest = 0.0
    while not stop.wait(rest):
        began, rest = time.monotonic(), _REST_SECONDS
        try:
            if count_some(services):
                rest = time.monotonic() - began if _waiting(services, True) >= BATCH else rest
        except Exception:
            log.exception("Runs could not be counted, and will be tried again.")


def _waiting(services: Services, scope: Any) -> int:
    some = select(spans.c.row).where(UNCOUNTED, _AT_REST, scope).limit(MOST_TOLD).subquery()
    with services.db.read() as db:
        return db.scalar(select(func.count()).select_from(some)) or 0


def uncounted(services: Services, actor: Actor) -> int:
    """How many stretches the figures still lack, up to `MOST_TOLD`."""
    return _waiting(services, actor.scope(Right.READ, spans.c.client_id))

"""Finding traces, by their summaries."""

from collections.abc import Collection
from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import Connection, func, select

from core import limits
from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.clients.tables import clients
from core.conversations.tables import messages, turns
from core.research.tables import research_runs
from core.services import Services
from core.tracing.rollups import RunKind, Traffic, count_some
from core.tracing.tables import trace_summaries

_trace = trace_summaries.c


class Summary(BaseModel):
    trace_id: str
    client: str
    kind: RunKind
    traffic: Traffic
    text: str
    """The visitor's message, or the research question."""
    failed: bool
    """Some span has an error, though the run may have done without that part."""
    started_at: datetime
    working_ms: float
    waited_ms: float
    tokens: int
    cost: float


def load_summaries(db: Connection, trace_ids: Collection[str]) -> list[Summary]:
    query = (
        select(
            trace_summaries,
            clients.c.slug.label("client"),
            func.coalesce(messages.c.text, research_runs.c.question, "").label("text"),
        )
        .join_from(trace_summaries, clients, clients.c.id == _trace.client_id)
        .outerjoin(turns, turns.c.id == _trace.trace_id)
        .outerjoin(messages, messages.c.id == turns.c.message_id)
        .outerjoin(research_runs, research_runs.c.id == _trace.trace_id)
        .where(_trace.trace_id.in_(trace_ids))
        .order_by(_trace.trace_id.desc())
    )
    return [Summary(**row) for row in db.execute(query).mappings()]


def list_traces(
    services: Services,
    actor: Actor,
    slug: str | None = None,
    *,
    kind: RunKind | None = None,
    traffic: Traffic | None = None,
    failed: bool = False,
    slower_than_ms: float = 0,
    before: str | None = None,
    limit: int = 50,
) -> list[Summary]:
    """Newest first. `before` is the last id seen."""
    query = select(_trace.trace_id).where(actor.scope(Right.READ, _trace.client_id))
    if kind:
        query = query.where(_trace.kind == kind)
    if traffic:
        query = query.where(_trace.traffic == traffic)
    if failed:
        query = query.where(_trace.failed)
    if slower_than_ms:
        query = query.where(_trace.working_ms > slower_than_ms)
    if before:
        cursor = limits.check_text(before, "The cursor", limits.NAME_CHARS)
        query = query.where(_trace.trace_id < cursor)
    # So that a turn of a moment ago is listed.
    count_some(services)
    with services.db.read() as db:
        if slug is not None:
            query = query.where(_trace.client_id == find_client(db, actor, Right.READ, slug).id)
        newest = query.order_by(_trace.trace_id.desc()).limit(limit)
        return load_summaries(db, db.scalars(newest).all())

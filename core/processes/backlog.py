"""How much work waits, over all clients."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Table, func, select

from core import clock
from core.accounts.access import Actor, Right
from core.conversations.tables import turns
from core.deliveries.tables import deliveries
from core.jobs.tables import jobs
from core.research.runs import WORKING
from core.research.tables import research_runs
from core.reviews.tables import reviews
from core.services import Services


@dataclass(frozen=True)
class Waiting:
    count: int
    oldest_seconds: float


_QUEUES: dict[str, tuple[Table, list[ColumnElement[bool]]]] = {
    "messages": (turns, [turns.c.status == "queued"]),
    "reviews": (reviews, [reviews.c.status == "pending"]),
    "research": (research_runs, [research_runs.c.status.in_(WORKING)]),
    "jobs": (jobs, []),
    "deliveries": (deliveries, [deliveries.c.status == "pending"]),
}


def backlog(services: Services, actor: Actor) -> dict[str, Waiting]:
    actor.require(Right.MEASURE)
    actor.require_cover(None)
    found = {}
    with services.db.read() as db:
        for name, (table, waits) in _QUEUES.items():
            query = select(func.count(), func.min(table.c.created_at)).where(*waits)
            count, oldest = db.execute(query).one()
            found[name] = Waiting(count, (clock.now() - oldest).total_seconds() if oldest else 0)
    return found

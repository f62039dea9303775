"""Figures across runs, read from the rollups."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Self

from pydantic import BaseModel
from sqlalchemy import select

from core import clock
from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.clients.tables import clients
from core.errors import InvalidError
from core.services import Services
from core.tracing.anatomy import STAGES
from core.tracing.listing import Summary, load_summaries
from core.tracing.rollups import Grain, RunKind, Traffic, count_some, period_of, uncounted
from core.tracing.tables import trace_rollups
from core.tracing.tallies import Spend, Tally, Timings, summed

MOST_DAYS = 90
_rollup = trace_rollups.c


class Figures(BaseModel):
    count: int
    errors: int
    p50_ms: float | None
    p95_ms: float | None

    @classmethod
    def of(cls, timings: Timings) -> Self:
        p50, p95 = timings.percentile(50), timings.percentile(95)
        return cls(count=timings.count, errors=timings.errors, p50_ms=p50, p95_ms=p95)


class Period(BaseModel):
    start: datetime
    runs: Figures
    nodes: dict[str, Figures]
    layers: dict[str, int]


class AgentSpend(Spend):
    client: str
    agent: str


class Performance(BaseModel):
    grain: Grain
    total: Period
    periods: list[Period]
    """Every hour or day, with or without runs."""
    spend: list[AgentSpend]
    slowest: list[Summary]
    uncounted: int
    """Stretches of work that the worker has yet to add, up to 1,000."""


def check_days(days: int) -> None:
    if not 1 <= days <= MOST_DAYS:
        raise InvalidError(f"The period must be 1 to {MOST_DAYS} days.")


def _period(start: datetime, tally: Tally, kind: RunKind) -> Period:
    order = [name for stage in STAGES[kind] for name in stage]

    def place(name: str) -> tuple[int, str]:
        node = name.split()[0]
        return order.index(node) if node in order else 0, name

    nodes = {name: Figures.of(tally.nodes[name]) for name in sorted(tally.nodes, key=place)}
    return Period(start=start, runs=Figures.of(tally.runs), nodes=nodes, layers=tally.layers)


def only_simulated(services: Services, actor: Actor, slug: str | None) -> bool:
    """Whether the demo's chats are all that there is to show."""
    allowed = actor.scope(Right.MEASURE, _rollup.client_id)
    query = select(_rollup.start).where(allowed, _rollup.grain == "day", _rollup.kind == "turn")
    with services.db.read() as db:
        if slug is not None:
            query = query.where(_rollup.client_id == find_client(db, actor, Right.MEASURE, slug).id)
        real, simulated = (
            db.scalar(query.where(_rollup.traffic == traffic).limit(1))
            for traffic in ("real", "simulated")
        )
    return real is None and simulated is not None


def read_performance(
    services: Services,
    actor: Actor,
    slug: str | None = None,
    *,
    days: int = 7,
    kind: RunKind = "turn",
    traffic: Traffic = "real",
) -> Performance:
    """One day comes by the hour, and more by the day. A run counts in the period of its start."""
    allowed = actor.scope(Right.MEASURE, _rollup.client_id)
    check_days(days)
    grain: Grain = "hour" if days == 1 else "day"
    step, steps = (timedelta(hours=1), 24) if days == 1 else (timedelta(days=1), days)
    starts = [period_of(clock.now(), grain) - step * back for back in reversed(range(steps))]
    query = (
        select(_rollup.start, clients.c.slug, _rollup.tally)
        .join_from(trace_rollups, clients)
        .where(allowed, _rollup.grain == grain, _rollup.kind == kind, _rollup.traffic == traffic)
        .where(_rollup.start.between(starts[0], starts[-1]))
    )
    count_some(services)
    periods = {start: Tally() for start in starts}
    spend: dict[tuple[str, str], Spend] = defaultdict(Spend)
    with services.db.read() as db:
        if slug is not None:
            query = query.where(_rollup.client_id == find_client(db, actor, Right.MEASURE, slug).id)
        for start, client, stored in db.execute(query):
            periods[start].add(tally := Tally.model_validate(stored))
            for agent, spent in tally.agents.items():
                spend[client, agent].add(spent)
        total = summed(list(periods.values()))
        slowest = load_summaries(db, list(total.slowest))
    agents = [AgentSpend(client=c, agent=a, **one.model_dump()) for (c, a), one in spend.items()]
    return Performance(
        grain=grain,
        total=_period(starts[0], total, kind),
        periods=[_period(start, tally, kind) for start, tally in periods.items()],
        spend=sorted(agents, key=lambda one: (-one.cost, -one.tokens)),
        slowest=sorted(slowest, key=lambda one: -one.working_ms),
        uncounted=uncounted(services, actor),
    )

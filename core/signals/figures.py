"""How often each signal fires, and how conversations convert with and without it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import Connection, select

from core import clock
from core.accounts.access import Actor, Right
from core.analytics import traffic
from core.analytics.tables import conversation_facts
from core.clients.registry import Client, find_client
from core.config import cascade, editing
from core.conversations.tables import conversations, messages, turns
from core.errors import InvalidError
from core.services import Services
from core.signals.scoring import interest_score
from core.signals.suggesting import Suggestion, suggest
from core.statistics.proportions import Proportion, Tally, proportion

MOST_CONVERSATIONS, MOST_DAYS = 20_000, 3_650
_BATCH = 500
_KEENEST = 20
_fact = conversation_facts.c


@dataclass(frozen=True)
class _Talk:
    ref: str
    signals: Counter[str]
    """As counted until it converted."""
    converted: bool
    simulated: bool


@dataclass(frozen=True)
class SignalFigures:
    signal: str
    weight: float
    conversations: int
    fires: Proportion | None
    conversion_with: Proportion | None
    conversion_without: Proportion | None


@dataclass(frozen=True)
class Figures:
    conversations: int
    converted: int
    simulated: int
    signals: list[SignalFigures]
    suggestion: Suggestion | None
    no_suggestion: str | None
    """Why there is none."""
    keenest: dict[str, float]
    """The conversations with the highest scores, by conversation_id."""

    def as_json(self) -> dict[str, Any]:
        found = asdict(self)
        if self.suggestion:
            found["suggestion"] |= {"is_better": self.suggestion.is_better, "basis": "correlation"}
        return found


def _fired_until(db: Connection, until: dict[str, Any]) -> dict[str, Counter[str]]:
    """What a visitor says after converting, such as their team's size, predicted nothing."""
    query = select(messages.c.conversation_id, messages.c.created_at, turns.c.result["signals"])
    query = query.join_from(messages, turns, turns.c.message_id == messages.c.id)
    wanted, fired = list(until), {one: Counter[str]() for one in until}
    for at in range(0, len(wanted), _BATCH):
        batch = query.where(messages.c.conversation_id.in_(wanted[at : at + _BATCH]))
        for talk, moment, signals in db.execute(batch):
            if moment <= until[talk]:
                fired[talk].update(one["signal"] for one in signals or [])
    return fired


def _talks(
    db: Connection, client: Client, site: str | None, days: int, window: timedelta
) -> list[_Talk]:
    """Oldest first. Those that count in the funnel, converted as they are there."""
    query = (
        select(*conversations.c["id", "ref"], conversations.c.memory["signals"].label("signals"))
        .add_columns(*_fact["started_at", "converted_at", "reported_at", "credited_at"])
        .add_columns(_fact.simulated)
        .join_from(conversation_facts, conversations, conversations.c.id == _fact.conversation_id)
        .where(_fact.client_id == client.id, traffic.counts(conversations.c.visitor_id))
        .where(_fact.started_at >= clock.now() - timedelta(days=days))
        .order_by(_fact.started_at.desc(), _fact.id.desc())
    )
    if site:
        query = query.where(_fact.site == site)
    rows, converted_at = db.execute(query.limit(MOST_CONVERSATIONS)).all(), {}
    for row in rows:
        by_site = [at for at in (row.reported_at, row.credited_at) if at]
        moments = [at for at in by_site if at - row.started_at <= window]
        if moments := [*moments, *filter(None, [row.converted_at])]:
            converted_at[row.id] = min(moments)
    before = _fired_until(
        db, {r.id: converted_at[r.id] for r in rows if r.signals and r.id in converted_at}
    )
    return [
        _Talk(row.ref, counted & before.get(row.id, counted), row.id in converted_at, row.simulated)
        for row in reversed(rows)
        for counted in [Counter(row.signals or [])]
    ]


def _conversion(talks: Sequence[_Talk]) -> Proportion | None:
    return proportion([Tally(sum(one.converted for one in talks), len(talks))])


def _of_signal(name: str, weight: float, talks: Sequence[_Talk]) -> SignalFigures:
    shown = [one for one in talks if name in one.signals]
    others = [one for one in talks if name not in one.signals]
    fires = proportion([Tally(len(shown), len(talks))])
    return SignalFigures(name, weight, len(shown), fires, _conversion(shown), _conversion(others))


def signal_figures(
    services: Services, actor: Actor, slug: str, site: str | None = None, days: int = 90
) -> Figures:
    if not 1 <= days <= MOST_DAYS:
        raise InvalidError(f"The figures cover 1 to {MOST_DAYS:,} days.")
    with services.db.read() as db:
        scope = editing.find_scope(db, actor, slug, site)
        config = cascade.resolve(services, db, scope).config
        whole = cascade.config_of(services, db, scope.client_id)
        window = timedelta(days=whole.funnel.conversion_days)
        talks = _talks(db, find_client(db, actor, Right.TUNE, slug), scope.site, days, window)
    active = config.active_signals
    weights = {name: signal.weight for name, signal in active.items()}
    counts = [[min(one.signals[name], active[name].cap) for name in active] for one in talks]
    found = suggest(counts, [one.converted for one in talks], weights, config.interest.threshold)
    scores = {one.ref: interest_score(one.signals.elements(), config) for one in talks}
    keenest = sorted(scores, key=scores.__getitem__)[::-1][:_KEENEST]
    return Figures(
        conversations=len(talks),
        converted=sum(one.converted for one in talks),
        simulated=sum(one.simulated for one in talks),
        signals=[_of_signal(name, weight, talks) for name, weight in weights.items()],
        suggestion=None if isinstance(found, str) else found,
        no_suggestion=found if isinstance(found, str) else None,
        keenest={ref: scores[ref] for ref in keenest if scores[ref]},
    )

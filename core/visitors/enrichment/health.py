"""Each tier's hit rate and breaker, per client and shared by all processes."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import insert, select, update

from core import clock
from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.config import cascade
from core.services import Services
from core.storage.database import lock
from core.visitors.enrichment.tiers import why_off
from core.visitors.facts import TIERS, Tier
from core.visitors.tables import enrichment_tiers

FAILURES_TO_OPEN = 3
RETRY_AFTER = timedelta(minutes=1)
_tier = enrichment_tiers.c


class TierHealth(BaseModel):
    tier: Tier
    state: Literal["on", "off", "paused"]
    """paused: the breaker is open."""
    note: str
    asked: int = 0
    hits: int = 0
    failures: int = 0
    hit_rate: float | None = None
    mean_ms: float | None = None
    retry_at: datetime | None = None


def may_ask(services: Services, client_id: int, tier: Tier) -> bool:
    """An open breaker lets one caller through each minute."""
    its = (_tier.client_id == client_id) & (_tier.tier == tier)
    with services.db.read() as db:
        if db.scalar(select(_tier.retry_at).where(its)) is None:
            return True
    due = update(enrichment_tiers).where(its, _tier.retry_at <= clock.now())
    with services.db.write() as db:
        return bool(db.execute(due.values(retry_at=clock.now() + RETRY_AFTER)).rowcount)


def record_lookup(
    services: Services, client_id: int, tier: Tier, *, hit: bool, ms: float, error: str | None
) -> None:
    key = {"client_id": client_id, "tier": tier}
    added = {"asked": 1, "hits": int(hit), "failures": int(bool(error)), "total_ms": ms}
    with services.db.write() as db:
        lock(db, f"tier/{client_id}/{tier}")
        row = db.execute(select(enrichment_tiers).filter_by(**key)).mappings().first()
        streak = (row["streak"] if row else 0) + 1 if error else 0
        values = {
            **{name: more + (row[name] if row else 0) for name, more in added.items()},
            "streak": streak,
            "retry_at": clock.now() + RETRY_AFTER if streak >= FAILURES_TO_OPEN else None,
            "error": error,
        }
        if row:
            db.execute(update(enrichment_tiers).filter_by(**key).values(values))
        else:
            db.execute(insert(enrichment_tiers).values(key | values))


def list_tiers(services: Services, actor: Actor, slug: str) -> list[TierHealth]:
    with services.db.read() as db:
        client = find_client(db, actor, Right.READ, slug)
        config = cascade.config_of(services, db, client.id).enrichment
        rows = db.execute(select(enrichment_tiers).filter_by(client_id=client.id)).mappings()
        stored = {row["tier"]: row for row in rows}

    def describe(tier: Tier) -> TierHealth:
        off = why_off(tier, services.settings, config)
        if (row := stored.get(tier)) is None:
            return TierHealth(tier=tier, state="off" if off else "on", note=off or "")
        return TierHealth(
            **row,
            state="off" if off else "paused" if row["retry_at"] else "on",
            note=off or row["error"] or "",
            hit_rate=row["hits"] / row["asked"],
            mean_ms=row["total_ms"] / row["asked"],
        )

    return [describe(tier) for tier in TIERS]

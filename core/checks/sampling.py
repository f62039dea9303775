"""Drawing turns for a check, and keeping the queue short. It runs after them, and delays none."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, Row, delete, insert, select, update

from core import clock, ids
from core.checks.tables import checks
from core.config import cascade
from core.config.schema import Config
from core.conversations.records import stored_upshot
from core.conversations.tables import conversations, turns
from core.services import Services
from core.storage.database import lock

MOST_WAITING = 200
LIFETIME = timedelta(days=7)
_BATCH = 500
# A clarifying question, a suggestion or "I do not know" says that the assistant is not confident.
_CONFIDENT = {"answer", "propose_demo", "refuse"}

_check = checks.c
# A mark on each turn, where a cursor would pass over one that commits or finishes late.
_UNSAMPLED = (turns.c.sampled.is_(None), turns.c.status != "queued")
_NEXT_TURNS = (
    select(
        *turns.c["id", "client_id", "status", "result", "created_at"],
        *conversations.c["site", "channel"],
    )
    .join_from(turns, conversations, conversations.c.id == turns.c.conversation_id)
    .where(*_UNSAMPLED)
    .order_by(turns.c.id.desc())
    .limit(_BATCH)
    # Waiting for a turn's row could deadlock with others who change several.
    .with_for_update(of=turns, key_share=True, skip_locked=True)
)


def lock_checks(db: Connection) -> None:
    """Every write to the table takes this first."""
    lock(db, "checks")


def _uniform(purpose: str, turn_id: str) -> float:
    return int(ids.digest(f"{purpose}/{turn_id}")[:13], 16) / 16**13


def _drawn(
    services: Services, db: Connection, batch: Sequence[Row[*tuple[Any, ...]]]
) -> Iterator[dict[str, Any]]:
    @cache
    def config(client_id: int, site: str | None = None) -> Config:
        return cascade.config_of(services, db, client_id, site)

    now = clock.now()
    for turn in batch:
        if turn.status == "human" or stored_upshot(turn.result) not in _CONFIDENT:
            continue
        if turn.channel == "playground" or turn.created_at + LIFETIME <= now:
            continue
        share = config(turn.client_id, turn.site).review.check_share
        if _uniform("draw", turn.id) < share:
            yield {
                "turn_id": turn.id,
                "client_id": turn.client_id,
                "simulated": turn.channel == "demo",
                "specialist": turn.result.get("specialist") or turn.result.get("agent", ""),
                "day": turn.created_at.astimezone(ZoneInfo(config(turn.client_id).timezone)).date(),
                "expires_at": turn.created_at + LIFETIME,
                "share": share,
                "kept": 1.0,
                "lot": _uniform("lot", turn.id),
                "place": _uniform("place", turn.id),
                "status": "waiting",
            }


def _thin(db: Connection, client_id: int, *, simulated: bool) -> None:
    """Keeps the lowest lots. The first lot to go was each survivor's chance of staying."""
    unopened = (
        _check.status == "waiting",
        _check.client_id == client_id,
        _check.simulated == simulated,
        _check.holder.is_(None),
        _check.judged_by.is_(None),
    )
    lots = select(_check.lot).where(*unopened).order_by(_check.lot)
    if (cut := db.scalar(lots.offset(MOST_WAITING).limit(1))) is not None:
        db.execute(delete(checks).where(*unopened, _check.lot >= cut))
        db.execute(update(checks).where(*unopened, _check.kept > cut).values(kept=cut))


def _sample_batch(services: Services) -> None:
    with services.db.write() as db:
        lock_checks(db)
        batch = db.execute(_NEXT_TURNS).all()
        marking = update(turns).where(turns.c.id.in_([turn.id for turn in batch]))
        db.execute(marking.values(sampled=True))
        if drawn := list(_drawn(services, db, batch)):
            db.execute(insert(checks), drawn)
        for client_id, simulated in {(one["client_id"], one["simulated"]) for one in drawn}:
            _thin(db, client_id, simulated=simulated)


def _expire(services: Services) -> None:
    now = clock.now()
    stale = (
        _check.status == "waiting",
        _check.expires_at <= now,
        _check.held_until.is_(None) | (_check.held_until <= now),
    )
    with services.db.read() as db:
        if db.scalar(select(_check.turn_id).where(*stale).limit(1)) is None:
            return
    with services.db.write() as db:
        lock_checks(db)
        db.execute(update(checks).where(*stale).values(status="expired"))


def sample_turns(services: Services, batches: int = 10) -> None:
    """For the worker, and for whoever reads the queue. With nothing to do, it writes nothing."""
    _expire(services)
    for _ in range(batches):
        with services.db.read() as db:
            if db.scalar(select(turns.c.id).where(*_UNSAMPLED).limit(1)) is None:
                return
        _sample_batch(services)

"""Who works on which review. A claim tells colleagues, and never blocks their decision."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select, update

from core import clock, limits
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.accounts.people import canonical, colleagues
from core.config import cascade
from core.errors import ConflictError, InvalidError, NotFoundError
from core.reviews.queue import Filter, first_free
from core.reviews.records import RANKS, Priority
from core.reviews.tables import reviews
from core.services import Services

ASSIGNED_FOR = timedelta(minutes=30)
LONGEST_SNOOZE = timedelta(days=7)

_review = reviews.c
_STANDING = (
    select(*_review["id", "client_id", "status", "owner", "claimed_at", "claimed_until"])
    .where(_review.id == bindparam("id"))
    .with_for_update()
)
_CHANGE = update(reviews).where(_review.id == bindparam("review"))
_FREE = {"owner": None, "claimed_at": None, "claimed_until": None}
Standing = Row[*tuple[Any, ...]]


def lock_standing(db: Connection, actor: Actor, review_id: str) -> Standing:
    actor.require(Right.REVIEW)
    review_id = limits.check_text(review_id, "The review's id", limits.NAME_CHARS)
    row = db.execute(_STANDING, {"id": review_id}).first()
    if row is None or not actor.covers([row.client_id]):
        raise NotFoundError(f"There is no review {review_id}.")
    return row


@contextmanager
def _pending(
    services: Services, actor: Actor, review_id: str
) -> Iterator[tuple[Connection, Standing]]:
    with services.db.write() as db:
        row = lock_standing(db, actor, review_id)
        if row.status != "pending":
            raise ConflictError("This review has already been decided.")
        yield db, row


def _change(db: Connection, row: Standing, **values: Any) -> None:
    db.execute(_CHANGE, {"review": row.id, **values})


def _holder(row: Standing) -> str | None:
    return row.owner if row.claimed_until and row.claimed_until > clock.now() else None


def _lease_end(services: Services, db: Connection, row: Standing) -> datetime:
    config = cascade.config_of(services, db, row.client_id)
    return clock.now() + timedelta(minutes=config.review.claim_minutes)


def _take(services: Services, db: Connection, actor: Actor, row: Standing) -> None:
    since, until = clock.now(), _lease_end(services, db, row)
    if _holder(row) == actor.name:
        since, until = row.claimed_at or since, max(until, row.claimed_until)
    _change(db, row, owner=actor.name, claimed_at=since, claimed_until=until)


def claim(services: Services, actor: Actor, review_id: str, *, force: bool = False) -> None:
    """Takes the lease or renews it. `force` takes it from a colleague."""
    with _pending(services, actor, review_id) as (db, row):
        if (holder := _holder(row)) not in {None, actor.name}:
            if not force:
                raise ConflictError(f"{holder} has this review.")
            audit.record(db, actor, "Took review", f"{row.id} from {holder}", row.client_id)
        _take(services, db, actor, row)


def claim_next(
    services: Services, actor: Actor, wanted: Filter, passed: Collection[str] = ()
) -> str | None:
    """Operators who ask at the same moment get different reviews."""
    with services.db.write() as db:
        while review_id := first_free(db, actor, wanted, passed):
            row = lock_standing(db, actor, review_id)
            if row.status == "pending" and _holder(row) in {None, actor.name}:
                _take(services, db, actor, row)
                break
        return review_id


def leave(services: Services, actor: Actor, review_id: str) -> None:
    """For moving on to another review: a claim ends, and an assignment stays."""
    with services.db.write() as db:
        row = lock_standing(db, actor, review_id)
        if row.status == "pending" and _holder(row) == actor.name:
            assigned = row.claimed_until > _lease_end(services, db, row)
            _change(db, row, **({"claimed_at": None} if assigned else _FREE))


def release(services: Services, actor: Actor, review_id: str) -> None:
    """Back to the queue, out of anybody's hands and out of a snooze."""
    with _pending(services, actor, review_id) as (db, row):
        _change(db, row, snoozed_until=None, **_FREE)
        audit.record(db, actor, "Released review", row.id, row.client_id)


def assign(services: Services, actor: Actor, review_id: str, username: str) -> None:
    username = canonical(limits.check_text(username, "The username", limits.NAME_CHARS))
    with _pending(services, actor, review_id) as (db, row):
        if username not in colleagues(db, Right.REVIEW, [row.client_id]):
            raise InvalidError(f"{username} is nobody who may work on this client's reviews.")
        until = max(clock.now() + ASSIGNED_FOR, _lease_end(services, db, row))
        _change(db, row, owner=username, claimed_at=None, claimed_until=until, snoozed_until=None)
        audit.record(db, actor, "Assigned review", f"{row.id} to {username}", row.client_id)


def snooze(services: Services, actor: Actor, review_id: str, minutes: float) -> None:
    """Its deadline does not move, and a new message from the visitor wakes it."""
    if not 0 < minutes <= LONGEST_SNOOZE / timedelta(minutes=1):
        raise InvalidError(f"Snooze for more than 0 minutes, up to {LONGEST_SNOOZE.days} days.")
    with _pending(services, actor, review_id) as (db, row):
        _change(db, row, snoozed_until=clock.now() + timedelta(minutes=minutes), **_FREE)
        audit.record(db, actor, "Snoozed review", f"{row.id}, {minutes:g} min", row.client_id)


def set_priority(services: Services, actor: Actor, review_id: str, priority: Priority) -> None:
    with _pending(services, actor, review_id) as (db, row):
        _change(db, row, rank=RANKS[priority])
        audit.record(db, actor, "Set priority", f"{row.id} to {priority}", row.client_id)


def list_owners(services: Services, actor: Actor, client_id: int | None = None) -> list[str]:
    """Those who may work on that client's reviews, or on any that the actor sees."""
    actor.require(Right.REVIEW)
    if client_id is not None:
        actor.require_cover([client_id])
    with services.db.read() as db:
        return colleagues(db, Right.REVIEW, [client_id] if client_id else actor.client_ids)

"""The queue: which reviews are in it, and in what order."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, Connection, and_, func, or_, select

from core import clock, limits
from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.reviews.records import REVIEWS, Review, read_review
from core.reviews.tables import reviews
from core.services import Services

View = Literal["waiting", "snoozed", "decided"]
NOBODY = "-"
"""As an owner. No username starts with a dash."""

_review = reviews.c
ORDER = (_review.rank, _review.due_at, _review.id)


@dataclass(frozen=True)
class Filter:
    view: View = "waiting"
    client: str | None = None
    kind: str | None = None
    cause: str | None = None
    language: str | None = None
    owner: str | None = None
    """Who holds it or, once it is decided, who did that."""


@dataclass(frozen=True)
class Counts:
    waiting: int
    newest: str | None
    assigned: int
    """To this actor, who has not opened them."""


def unclaimed() -> ColumnElement[bool]:
    return or_(_review.claimed_until.is_(None), _review.claimed_until <= clock.now())


def held_by(name: str) -> ColumnElement[bool]:
    return and_(_review.owner == name, _review.claimed_until > clock.now())


def _in_view(view: View) -> ColumnElement[bool]:
    if view == "decided":
        return _review.status.in_(["resuming", "done"])
    awake = or_(_review.snoozed_until.is_(None), _review.snoozed_until <= clock.now())
    return and_(_review.status == "pending", awake if view == "waiting" else ~awake)


def matching(db: Connection, actor: Actor, wanted: Filter) -> list[ColumnElement[bool]]:
    conditions = [actor.scope(Right.REVIEW, _review.client_id), _in_view(wanted.view)]
    if wanted.client:
        client = find_client(db, actor, Right.REVIEW, wanted.client)
        conditions.append(_review.client_id == client.id)
    for name in ("kind", "cause", "language"):
        if value := getattr(wanted, name):
            conditions.append(_review[name] == limits.check_text(value, name, limits.NAME_CHARS))
    if wanted.owner:
        owner = limits.check_text(wanted.owner, "owner", limits.NAME_CHARS)
        if wanted.view == "decided":
            conditions.append(_review.decided_by == owner)
        else:
            conditions.append(unclaimed() if owner == NOBODY else held_by(owner))
    return conditions


def read_queue(
    services: Services, actor: Actor, wanted: Filter, limit: int
) -> tuple[list[Review], int]:
    """The first ones, and how many there are. Decided ones come newest first."""
    order = (_review.decided_at.desc(),) if wanted.view == "decided" else ORDER
    with services.db.read() as db:
        conditions = matching(db, actor, wanted)
        rows = db.execute(REVIEWS.where(*conditions).order_by(*order).limit(limit)).mappings()
        found = [read_review(row) for row in rows]
        if len(found) < limit:
            return found, len(found)
        return found, db.execute(select(func.count()).where(*conditions)).scalar_one()


def first_free(
    db: Connection, actor: Actor, wanted: Filter, passed: Collection[str] = ()
) -> str | None:
    """What the actor holds or was assigned comes before what nobody holds."""
    query = select(_review.id).where(*matching(db, actor, wanted))
    if passed:
        query = query.where(_review.id.not_in(passed))
    first = query.order_by(*ORDER).limit(1)
    found: str | None = db.scalar(first.where(held_by(actor.name))) or db.scalar(
        first.where(unclaimed()).with_for_update(skip_locked=True)
    )
    return found


def count_queue(services: Services, actor: Actor) -> Counts:
    with services.db.read() as db:
        waiting = matching(db, actor, Filter())
        total, newest = db.execute(select(func.count(), func.max(_review.id)).where(*waiting)).one()
        unopened = select(func.count()).where(
            *waiting, held_by(actor.name), _review.claimed_at.is_(None)
        )
        return Counts(total, newest, db.execute(unopened).scalar_one())

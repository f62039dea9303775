"""The sweep for missed deadlines: keeping each deadline current, and flagging what is late."""

from collections import defaultdict
from datetime import timedelta
from functools import cache

from sqlalchemy import ColumnElement, bindparam, func, insert, select, update

from core import clock
from core.config import cascade
from core.config.schema import Config
from core.config.tables import config_versions
from core.conversations.records import REAL_CHANNELS
from core.conversations.tables import conversations
from core.reviews.alerts import alert
from core.reviews.deadlines import deadline
from core.reviews.missed import follow_up
from core.reviews.records import PRIORITIES
from core.reviews.tables import missed_deadlines, reviews
from core.services import Services
from core.storage.database import lock

_LONGEST_TURN = timedelta(minutes=5)
_BATCH = 1_000

_review = reviews.c
# Naming every rank lets the queue's index reach due_at.
_PENDING = (
    (_review.status == "pending")
    & _review.rank.in_(list(PRIORITIES))
    & _review.kind.in_(["chat", "research", "outside"])
)
_ON_TIME = _PENDING & ~_review.overdue
_MOVE = update(reviews).where(_review.id == bindparam("review"), _review.status == "pending")


def _reschedule(services: Services, which: ColumnElement[bool]) -> None:
    query = (
        select(*_review["id", "client_id", "created_at", "due_at"], conversations.c.site)
        .outerjoin_from(reviews, conversations, conversations.c.id == _review.conversation_id)
        .where(which)
    )
    with services.db.read() as db:

        @cache
        def config(client_id: int, site: str | None) -> Config:
            return cascade.config_of(services, db, client_id, site)

        moved = [
            {"review": row.id, "due_at": due}
            for row in db.execute(query).all()
            if (due := deadline(config(row.client_id, row.site), row.created_at)) != row.due_at
        ]
    for start in range(0, len(moved), _BATCH):
        with services.db.write() as db:
            lock(db, "overdue")
            db.execute(_MOVE, moved[start : start + _BATCH])


def _follow_config(services: Services) -> None:
    """After an edit, and once more when the turns that began under the old config have ended."""
    with services.db.read() as db:
        edits, last = db.execute(select(func.count(), func.max(config_versions.c.created_at))).one()
    version = (edits, last and clock.now() - last > _LONGEST_TURN)
    services.cache.get("deadlines", version, lambda: _reschedule(services, _ON_TIME))


def _flag(services: Services) -> None:
    """The flag, the alert and the duty to follow up commit together."""
    late = _ON_TIME & (_review.due_at <= clock.now())
    with services.db.read() as db:
        if not db.scalar(select(_review.id).where(late).limit(1)):
            return
    channel = select(conversations.c.channel).where(conversations.c.id == _review.conversation_id)
    with services.db.write() as db:
        lock(db, "overdue")
        rows = db.execute(select(_review.id, channel.scalar_subquery()).where(late))
        real = {review_id for review_id, came_by in rows if came_by in {None, *REAL_CHANNELS}}
        flag = update(reviews).where(late).values(overdue=True)
        flagged = db.execute(flag.returning(_review.id, _review.client_id)).all()
        if flagged:
            owed = [{"review_id": row.id, "client_id": row.client_id} for row in flagged]
            db.execute(insert(missed_deadlines), owed)
        by_client = defaultdict(list)
        for row in flagged:
            if row.id in real:
                by_client[row.client_id].append(row.id)
        for client_id, review_ids in by_client.items():
            alert(db, client_id, review_ids)


def flag_overdue(services: Services) -> None:
    _follow_config(services)
    _reschedule(services, _PENDING & _review.due_at.is_(None))
    _flag(services)
    follow_up(services)

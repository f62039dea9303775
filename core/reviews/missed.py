"""Doing what `review.on_missed` says. Nothing here ever approves."""

import logging
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, delete, func, or_, select, update

from core import clock
from core.accounts.access import SYSTEM
from core.config import cascade
from core.config.schema import Config
from core.conversations.records import add_message
from core.conversations.work import load_setting
from core.errors import ConflictError, InvalidError
from core.reviews.deadlines import deadline
from core.reviews.inbox import record_decision
from core.reviews.notices import waiting_notice
from core.reviews.records import Decision
from core.reviews.tables import missed_deadlines, reviews
from core.services import Services

log = logging.getLogger(__name__)

PER_SWEEP = 200
NOTE = "Nobody decided this review by its deadline."
_RETRY = timedelta(minutes=1)

_owed = missed_deadlines.c


def _spared_until(review: Row[*tuple[Any, ...]], config: Config) -> datetime | None:
    """Not while somebody has it open. After a snooze, the team gets its full time once more."""
    ends = [
        review.claimed_at and review.claimed_until,
        review.snoozed_until and deadline(config, review.snoozed_until),
    ]
    return max((end for end in ends if end and end > clock.now()), default=None)


def _postpone(db: Connection, review_id: str, until: datetime, **values: bool) -> None:
    db.execute(
        update(missed_deadlines)
        .where(_owed.review_id == review_id)
        .values(not_before=until, **values)
    )


def _settle(db: Connection, review_id: str) -> None:
    db.execute(delete(missed_deadlines).where(_owed.review_id == review_id))


def _tell_unless_rejecting(services: Services, review_id: str, conversation_id: str | None) -> bool:
    """True if the review is to be rejected now."""
    with services.db.write() as db:
        setting = load_setting(services, db, conversation_id) if conversation_id else None
        review = db.execute(
            select(reviews).where(reviews.c.id == review_id).with_for_update()
        ).one()
        told = db.scalar(select(_owed.told).where(_owed.review_id == review_id))
        if told is None or review.status != "pending":
            _settle(db, review_id)
            return False
        config = setting.config if setting else cascade.config_of(services, db, review.client_id)
        if config.review.on_missed != "reject":
            _settle(db, review_id)
        elif until := _spared_until(review, config):
            _postpone(db, review_id, until, told=True)
        else:
            return True
        if setting and not told:
            notice = waiting_notice(db, setting.voice(), setting.conversation.id, "overdue")
            add_message(db, setting.conversation, "assistant", notice)
        return False


def _follow_one(services: Services, review_id: str, conversation_id: str | None) -> None:
    if not _tell_unless_rejecting(services, review_id, conversation_id):
        return
    try:
        # The worker takes it from here, as after a person's decision that a crash cut off.
        record_decision(services, SYSTEM, review_id, Decision(type="reject", text=NOTE), None)
    except ConflictError:
        return
    except InvalidError as error:
        log.warning("Review %s cannot be rejected, and stays in the queue. %s", review_id, error)
    with services.db.write() as db:
        _settle(db, review_id)


def follow_up(services: Services) -> None:
    """A few in each sweep, with clients taking turns, so that one's flood holds nobody up."""
    place = func.row_number().over(partition_by=_owed.client_id, order_by=_owed.review_id)
    query = (
        select(_owed.review_id, reviews.c.conversation_id)
        .join_from(missed_deadlines, reviews, reviews.c.id == _owed.review_id)
        .where(or_(_owed.not_before.is_(None), _owed.not_before <= clock.now()))
        .order_by(place)
        .limit(PER_SWEEP)
    )
    with services.db.read() as db:
        owed = db.execute(query).all()
    for review_id, conversation_id in owed:
        try:
            _follow_one(services, review_id, conversation_id)
        except Exception:
            log.exception("The missed deadline of review %s could not be followed up.", review_id)
            with services.db.write() as db:
                _postpone(db, review_id, clock.now() + _RETRY)

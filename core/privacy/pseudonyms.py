"""Cutting the figures loose from a visitor. A digest of a phone number is easily guessed."""

import secrets

from sqlalchemy import Connection, exists, select, update

from core.analytics.facts import mark_stale
from core.analytics.keys import day_of
from core.analytics.tables import (
    conversation_facts,
    site_conversions,
    uncounted_visitors,
    visitor_days,
)
from core.experiments.tables import exposures

_fact = conversation_facts.c
NAMING = (
    _fact.visitor,
    exposures.c.visitor,
    uncounted_visitors.c.visitor,
    site_conversions.c.subject,
    visitor_days.c.visitor,
)


def rename_in_figures(db: Connection, client_id: int, key: int) -> None:
    """They count as before, under random numbers. If they come back, they are somebody new."""
    theirs = (_fact.client_id == client_id, _fact.visitor == key)
    talks = db.execute(select(_fact.thread, _fact.started_at).where(*theirs)).all()
    for thread in {talk.thread for talk in talks}:
        other = secrets.randbits(63)
        its = update(conversation_facts).where(*theirs, _fact.thread == thread)
        db.execute(its.values(thread=other, ref=None))
        if not db.scalar(
            select(exists().where(_fact.client_id == client_id, _fact.thread == thread))
        ):
            reported = update(site_conversions).filter_by(client_id=client_id, subject=thread)
            db.execute(reported.values(subject=other))

    days = db.scalars(select(visitor_days.c.day).filter_by(client_id=client_id, visitor=key)).all()
    mark_stale(db, client_id, "views", days)
    mark_stale(db, client_id, "talks", (day_of(talk.started_at) for talk in talks))
    other = secrets.randbits(63)
    for column in NAMING:
        named = update(column.table).where(column.table.c.client_id == client_id, column == key)
        db.execute(named.values({column: other}))

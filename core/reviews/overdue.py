"""Reviews that nobody picked up. They stay in the queue, and never decide themselves."""

import logging
from datetime import timedelta
from functools import cache

from sqlalchemy import select, update

from core import clock
from core.clients.registry import load_client
from core.config import cascade
from core.conversations.records import add_message
from core.conversations.tables import conversations
from core.conversations.work import load_setting
from core.reviews.tables import reviews
from core.services import Services

log = logging.getLogger(__name__)

_ON_TIME = (reviews.c.status == "pending") & ~reviews.c.overdue


def flag_overdue(services: Services) -> None:
    """Mark each late review, and tell its visitor once, if it has one."""
    query = (
        select(*reviews.c["id", "client_id", "conversation_id", "created_at"], conversations.c.site)
        .outerjoin_from(reviews, conversations)
        .where(_ON_TIME)
    )
    with services.db.read() as db:

        @cache
        def patience(client_id: int, site: str | None) -> timedelta:
            config = cascade.resolve(services, db, cascade.Scope(client_id, site)).config
            return timedelta(minutes=config.review.overdue_minutes)

        now, waiting = clock.now(), db.execute(query).all()
        late = [row for row in waiting if now - row.created_at >= patience(row.client_id, row.site)]

    for row in late:
        with services.db.write() as db:
            setting = row.conversation_id and load_setting(services, db, row.conversation_id)
            flag = update(reviews).where(reviews.c.id == row.id, _ON_TIME).values(overdue=True)
            if db.execute(flag).rowcount:
                if setting:
                    notice = setting.voice().say("overdue")
                    add_message(db, setting.conversation, "assistant", notice)
                slug = load_client(db, row.client_id).slug
                log.warning("Review %s of %s is overdue.", row.id, slug)

"""Who holds which conversation."""

from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import ColumnElement, exists, func, select

from core.accounts.access import Actor, Right
from core.clients.tables import clients
from core.conversations.records import ANSWERED_DURING_REVIEW, Channel
from core.conversations.tables import conversations, messages, turns
from core.services import Services

_its = messages.c.conversation_id == conversations.c.id
_from_visitor = messages.c.role == "visitor"
_HOLDS = (
    select(
        clients.c.slug.label("client"),
        conversations.c.ref.label("conversation_id"),
        *conversations.c["channel", "held_by", "held_until"],
        select(func.count())
        .where(_its, _from_visitor, messages.c.id >= conversations.c.unanswered_from)
        .where(~exists().where(turns.c.message_id == messages.c.id, ANSWERED_DURING_REVIEW))
        .scalar_subquery()
        .label("unanswered"),
        select(messages.c.text)
        .where(_its, _from_visitor)
        .order_by(messages.c.id.desc())
        .limit(1)
        .scalar_subquery()
        .label("last_message"),
    )
    .join_from(conversations, clients)
    .order_by(conversations.c.unanswered_from.nulls_last(), conversations.c.id)
)


class Hold(BaseModel):
    client: str
    conversation_id: str
    channel: Channel
    held_by: str
    held_until: datetime
    """When it goes back to the assistant, unless the operator does something first."""
    unanswered: int
    last_message: str
    """The visitor's."""


def _holds(services: Services, actor: Actor, whose: ColumnElement[bool]) -> list[Hold]:
    query = _HOLDS.where(whose, actor.scope(Right.READ, conversations.c.client_id))
    with services.db.read() as db:
        return [Hold(**row) for row in db.execute(query).mappings()]


def list_holds(services: Services, actor: Actor) -> list[Hold]:
    """Everybody's. The visitor who has waited longest for an answer is first."""
    return _holds(services, actor, conversations.c.held_by.is_not(None))


def held_by(services: Services, actor: Actor) -> list[Hold]:
    """The actor's own."""
    return _holds(services, actor, conversations.c.held_by == actor.name)

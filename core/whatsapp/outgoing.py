"""Queueing what is said to a customer. Each has a lane, which keeps their messages in order."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sqlalchemy import Connection, insert, select, update

from core import clock
from core.deliveries.records import queue_delivery
from core.deliveries.tables import deliveries
from core.whatsapp.records import CLOSED, WINDOW
from core.whatsapp.shaping import shape
from core.whatsapp.tables import whatsapp_contacts, whatsapp_parts

if TYPE_CHECKING:
    from core.conversations.records import Conversation

EVENT = "whatsapp.message"
LANES = "whatsapp/"
_MOST_PARTS = 1_000


def lane_of(client_id: int, ref: str) -> str:
    return f"{LANES}{client_id}/{ref}"


def surely_closed(db: Connection, client_id: int, ref: str) -> bool:
    """By our own clock. Where a message reached us late, Meta knows better and says so."""
    contact = whatsapp_contacts.c
    heard_at = db.scalar(
        select(contact.heard_at).where(contact.client_id == client_id, contact.ref == ref)
    )
    return heard_at is None or heard_at + WINDOW <= clock.now()


def queue_message(
    db: Connection,
    conversation: "Conversation",
    message_id: int,
    text: str,
    choices: Sequence[str] = (),
) -> None:
    """For the transaction that adds the message, so an operator sees at once if it is too late."""
    client_id, ref = conversation.client_id, conversation.ref
    closed = surely_closed(db, client_id, ref)
    for part, content in enumerate(shape(message_id, text, choices)):
        delivery_id = queue_delivery(
            db,
            client_id,
            EVENT,
            content,
            key=f"{message_id}/{part}",
            lane=lane_of(client_id, ref),
            recipient=ref,
            position=message_id * _MOST_PARTS + part,
        )
        db.execute(
            insert(whatsapp_parts).values(
                delivery_id=delivery_id,
                client_id=client_id,
                conversation_id=conversation.id,
                message_id=message_id,
            )
        )
        if closed:
            its = update(deliveries).where(deliveries.c.id == delivery_id)
            db.execute(
                its.values(status="failed", next_at=None, tried_at=clock.now(), error=CLOSED)
            )

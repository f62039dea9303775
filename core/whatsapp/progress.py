"""What operators see: how far each message got, and how long they can still write."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import get_args

from sqlalchemy import Connection, exists, func, select, update

from core import clock
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.clients.tables import clients
from core.conversations.intake import find_conversation
from core.conversations.tables import conversations
from core.deliveries.tables import deliveries
from core.errors import ConflictError
from core.services import Services
from core.whatsapp.outgoing import EVENT, lane_of, surely_closed
from core.whatsapp.records import CLOSED, WINDOW, Contact, Progress, Stage
from core.whatsapp.tables import whatsapp_contacts, whatsapp_parts

_contact, _part, _delivery = whatsapp_contacts.c, whatsapp_parts.c, deliveries.c
_STAGES = get_args(Stage)
_later = deliveries.alias("later")
_FAILED_AND_NOTHING_SINCE = (_delivery.status == "failed") & ~exists().where(
    _later.c.status == "sent",
    _later.c.lane == _delivery.lane,
    _later.c.position > _delivery.position,
    _later.c.created_at > _delivery.tried_at,
)


@dataclass(frozen=True)
class Unreached:
    client: str
    conversation_id: str
    messages: int


def load_contact(db: Connection, client_id: int, ref: str) -> Contact | None:
    query = select(whatsapp_contacts).where(_contact.client_id == client_id, _contact.ref == ref)
    if (row := db.execute(query).first()) is None:
        return None
    phone = row.phone and f"+{row.phone}"
    return Contact(name=row.name, phone=phone, reply_until=row.wrote_at + WINDOW)


def load_progress(db: Connection, client_id: int, ref: str) -> dict[int, Progress]:
    """By message id."""
    query = (
        select(_part.message_id, _part.receipt, _delivery.status, _delivery.error)
        .join_from(whatsapp_parts, deliveries)
        .join(conversations, conversations.c.id == _part.conversation_id)
        .where(conversations.c.client_id == client_id, conversations.c.ref == ref)
    )
    found: dict[int, Progress] = {}
    for message_id, receipt, status, error in db.execute(query):
        if status == "pending":
            status = "retrying" if error else "queued"
        elif status == "sent" and receipt in {"delivered", "read"}:
            status = receipt
        part = Progress(status=status, error=error)
        found[message_id] = min(
            part, found.get(message_id, part), key=lambda one: _STAGES.index(one.status)
        )
    return found


def windows(
    services: Services, actor: Actor, refs: Collection[str]
) -> dict[tuple[int, str], datetime]:
    """When each closes, by client id and conversation."""
    allowed = actor.scope(Right.READ, _contact.client_id)
    if not refs:
        return {}
    query = select(*_contact["client_id", "ref", "wrote_at"]).where(allowed, _contact.ref.in_(refs))
    with services.db.read() as db:
        return {(row.client_id, row.ref): row.wrote_at + WINDOW for row in db.execute(query)}


def list_unreached(services: Services, actor: Actor) -> list[Unreached]:
    """Those whose message failed in the last day, and who have got none since. Newest first."""
    query = (
        select(clients.c.slug, _delivery.recipient, func.count(_part.message_id.distinct()))
        .join_from(deliveries, whatsapp_parts)
        .join(clients, clients.c.id == _delivery.client_id)
        .where(actor.scope(Right.REVIEW, _delivery.client_id), _delivery.event == EVENT)
        .where(_FAILED_AND_NOTHING_SINCE, _delivery.tried_at > clock.now() - WINDOW)
        .group_by(clients.c.slug, _delivery.recipient)
        .order_by(func.max(_delivery.position).desc())
    )
    with services.db.read() as db:
        return [Unreached(*row) for row in db.execute(query)]


def send_again(services: Services, actor: Actor, slug: str, ref: str, message_id: int) -> None:
    """The parts of a message that failed."""
    with services.db.write() as db:
        client = find_client(db, actor, Right.REVIEW, slug)
        ref = find_conversation(db, client, ref).ref
        failed = update(deliveries).where(
            _delivery.status == "failed",
            _delivery.lane == lane_of(client.id, ref),
            exists().where(_part.delivery_id == _delivery.id, _part.message_id == message_id),
        )
        fresh = failed.values(status="pending", attempts=0, error=None, next_at=clock.now())
        if not db.execute(fresh).rowcount:
            raise ConflictError("Only a message that was not delivered can be sent again.")
        if surely_closed(db, client.id, ref):
            raise ConflictError(f"{CLOSED} Wait until they write again.")
        audit.record(db, actor, "Sent WhatsApp message again", ref, client.id)

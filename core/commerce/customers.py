"""A customer is a visitor who has confirmed an order or a booking."""

from typing import Any

from sqlalchemy import Connection, Table, func, insert, select, update

from core import clock
from core.commerce.records import Contact, Customer
from core.commerce.tables import customers
from core.conversations.records import Conversation


def find_customer(db: Connection, visitor_id: int) -> Customer | None:
    query = select(customers).where(customers.c.visitor_id == visitor_id)
    row = db.execute(query).mappings().first()
    return Customer(**row) if row else None


def save_customer(db: Connection, conversation: Conversation, contact: Contact) -> int:
    """What `contact` leaves empty stays as it was: a pickup does not forget the address."""
    now = clock.now()
    if known := find_customer(db, conversation.visitor_id):
        given = {field: value for field, value in contact if value}
        db.execute(update(customers).filter_by(id=known.id).values(**given, changed_at=now))
        return known.id
    added = insert(customers).values(
        **contact.model_dump(),
        client_id=conversation.client_id,
        visitor_id=conversation.visitor_id,
        created_at=now,
        changed_at=now,
    )
    return int(db.execute(added.returning(customers.c.id)).scalar_one())


def origin(
    db: Connection, table: Table, conversation: Conversation, contact: Contact, key: str
) -> dict[str, Any]:
    """The columns that a new order and a new booking share. It saves the customer."""
    last = select(func.max(table.c.number)).where(table.c.client_id == conversation.client_id)
    return {
        "client_id": conversation.client_id,
        "number": (db.scalar(last) or 1000) + 1,
        "customer_id": save_customer(db, conversation, contact),
        "conversation_id": conversation.id,
        "channel": conversation.channel,
        "idempotency_key": key,
        "status": "confirmed",
        "name": contact.name,
        "phone": contact.phone,
        "created_at": clock.now(),
        "changed_at": clock.now(),
    }

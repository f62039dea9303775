"""Telling a customer, in their chat and their language, of a change that the shop made."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Connection, select

from core.accounts.access import Actor, Right
from core.clients.registry import Client, find_client
from core.commerce.bookings import find_booking
from core.commerce.orders import find_order
from core.commerce.phrasing import Phrasing
from core.commerce.records import Booking, Order
from core.commerce.tables import customers
from core.conversations import intake
from core.conversations.past import last_told
from core.conversations.records import Conversation, add_message
from core.conversations.tables import conversations
from core.conversations.work import load_setting
from core.routing.wording import Voice
from core.services import Services
from core.whatsapp.outgoing import surely_closed
from core.whatsapp.records import CLOSED

TOLD_STATUSES = ("ready", "cancelled")
_NO_CHAT = "Their conversation is no longer there."


@dataclass(frozen=True)
class Told:
    told: bool
    obstacle: str | None = None

    def __str__(self) -> str:
        if self.obstacle:
            return f"The customer could not be told. {self.obstacle}"
        return "The customer is told in the chat." if self.told else ""


def _order_line(voice: Voice, order: Order) -> str:
    key = "told_ready" if order.fulfilment == "pickup" else "told_on_its_way"
    return voice.say(
        "told_order_cancelled" if order.status == "cancelled" else key, number=str(order.number)
    )


def _booking_line(voice: Voice, booking: Booking) -> str:
    words = Phrasing(voice)
    what = f"{booking.resource_name}, {words.span(booking.starts_at, booking.ends_at)}"
    if booking.status == "cancelled":
        return voice.say("told_booking_cancelled", number=str(booking.number), booking=what)
    if booking.total:
        what += f", {words.money(booking.total, booking.currency)}"
    return voice.say("told_moved", number=str(booking.number), booking=what)


def _their_chat(db: Connection, client: Client, customer_id: int) -> Conversation | None:
    """Their latest, unless its conversation_id has since been given to another visitor."""
    last = db.execute(
        select(*conversations.c["id", "ref"])
        .join(customers, customers.c.visitor_id == conversations.c.visitor_id)
        .where(customers.c.id == customer_id)
        .order_by(conversations.c.started_at.desc())
        .limit(1)
    ).first()
    if last is None:
        return None
    latest = intake.find_conversation(db, client, last.ref, for_update=True)
    return latest if latest.id == last.id else None


def _tell(
    services: Services, db: Connection, client: Client, customer: int, line: Callable[[Voice], str]
) -> Told:
    if (conversation := _their_chat(db, client, customer)) is None:
        return Told(False, _NO_CHAT)
    if conversation.channel == "whatsapp" and surely_closed(db, client.id, conversation.ref):
        return Told(False, CLOSED)
    text = line(load_setting(services, db, conversation.id).voice())
    last = last_told(db, conversation.id)
    # Not twice for a double click, or for a request that is sent again.
    if last is None or last[1] != text:
        add_message(db, conversation, "assistant", text)
    return Told(True)


# Each has a commit of its own, after the change's: a turn takes the conversation before the shop.
def tell_of_order(services: Services, actor: Actor, slug: str, number: int) -> Told:
    """That it is ready, on its way or cancelled. Its other statuses are no news."""
    with services.db.write() as db:
        client = find_client(db, actor, Right.SERVE, slug)
        order = find_order(db, client.id, number)
        if order.status not in TOLD_STATUSES:
            return Told(False)
        return _tell(services, db, client, order.customer_id, lambda one: _order_line(one, order))


def tell_of_booking(services: Services, actor: Actor, slug: str, number: int) -> Told:
    """When it now is, or that it is cancelled."""
    with services.db.write() as db:
        client = find_client(db, actor, Right.SERVE, slug)
        found = find_booking(db, client.id, number)
        return _tell(services, db, client, found.customer_id, lambda one: _booking_line(one, found))

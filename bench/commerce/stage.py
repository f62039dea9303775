"""A client from the shop template, and its customers' side of the chat."""

from sqlalchemy import update

from core.accounts.access import SYSTEM, Right
from core.clients.registry import Client, find_client
from core.commerce import tables
from core.commerce.bookings import load_bookings
from core.commerce.catalog import load_products
from core.commerce.orders import load_orders
from core.commerce.records import Booking, Order, Product
from core.conversations.intake import Incoming
from core.conversations.records import Turn
from graphs.desk import Desk
from graphs.routing.chat import send_message

SLUG = "shop"


class Shop:
    def __init__(self, desk: Desk, slug: str = SLUG) -> None:
        self.desk, self.db = desk, desk.services.db
        with self.db.read() as db:
            self.client: Client = find_client(db, SYSTEM, Right.READ, slug)

    def talk(self, conversation: str, *texts: str, visitor: str | None = None) -> Turn:
        """Gives the last turn."""
        sent = (Incoming(conversation, text, visitor_id=visitor) for text in texts)
        return [send_message(self.desk, SYSTEM, self.client.slug, one) for one in sent][-1]

    def orders(self) -> list[Order]:
        with self.db.read() as db:
            return load_orders(db, self.client.id)

    def bookings(self) -> list[Booking]:
        with self.db.read() as db:
            return load_bookings(db, self.client.id)

    def products(self) -> dict[str, Product]:
        with self.db.read() as db:
            return {one.ref: one for one in load_products(db, self.client.id)}

    def edit(self, ref: str, **values: object) -> None:
        with self.db.write() as db:
            named = update(tables.products).filter_by(client_id=self.client.id, ref=ref)
            db.execute(named.values(values))

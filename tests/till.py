"""Orders and bookings for the client `other`, written without a chat."""

from datetime import timedelta

from core import ids
from core.accounts.access import SYSTEM, Right
from core.clients.registry import find_client
from core.commerce import bookings, catalog, orders
from core.commerce.proposals import NewBooking, NewOrder
from core.commerce.records import Contact, Line
from core.conversations import intake


class Buyer:
    def __init__(self, services, ref, name, *, slug="other", channel="api", **contact):
        self.services = services
        self.contact = Contact(**{"name": name, "fulfilment": "pickup"} | contact)
        with services.db.write() as db:
            client = find_client(db, SYSTEM, Right.CHAT, slug)
            incoming = intake.Incoming(ref, "hello", channel=channel)
            self.setting = intake.store(services, db, client, incoming).setting
        self.currency = self.setting.config.commerce.currency

    def order(self, **quantities):
        with self.services.db.write() as db:
            lines = [
                Line(product_id=p.id, product=p.ref, name=p.name, quantity=n, price=p.price)
                for p in catalog.load_products(db, self.setting.client.id)
                if (n := quantities.get(p.ref))
            ]
            new = NewOrder(kind="order", lines=lines, currency=self.currency, contact=self.contact)
            return orders.place_order(db, self.setting.conversation, new, ids.new_id())

    def book(self, ref, start, minutes=60):
        setting = self.setting
        with self.services.db.write() as db:
            (resource,) = catalog.load_resources(db, setting.client.id, ref)
            new = NewBooking(
                kind="booking",
                resource=ref,
                resource_name=resource.name,
                starts_at=start,
                ends_at=start + timedelta(minutes=minutes),
                total=resource.cost(minutes),
                currency=self.currency,
                contact=self.contact,
            )
            return bookings.place_booking(
                db, setting.config, setting.conversation, new, ids.new_id()
            )

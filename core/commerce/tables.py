"""The migration adds what refuses overlapping bookings: each database has its own means."""

import secrets
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Text,
    UniqueConstraint,
)

from core.commerce.money import Amount
from core.storage.schema import Moment, Serial, client_column, metadata


def _stamp() -> Column[int]:
    """Any edit changes it, so the sum of a client's stamps tells when a copy is out of date."""

    def draw() -> int:
        return secrets.randbits(31)

    return Column("stamp", Integer, nullable=False, default=draw, onupdate=draw)


def _origin() -> list[Column[Any]]:
    return [
        Column("id", Serial, primary_key=True),
        client_column(),
        # What the customer is told. It counts up within the client.
        Column("number", Integer, nullable=False),
        Column("customer_id", Serial, ForeignKey("customers.id"), nullable=False, index=True),
        Column("conversation_id", String, ForeignKey("conversations.id"), index=True),
        Column("channel", String, nullable=False),
        # The turn in which the customer confirmed.
        Column("idempotency_key", String, nullable=False, unique=True),
        Column("status", String, nullable=False),
        # As confirmed. The customer's own row may have changed since.
        Column("name", String, nullable=False),
        Column("phone", String, nullable=False),
        Column("total", Amount, nullable=False),
        Column("currency", String, nullable=False),
        Column("created_at", Moment, nullable=False),
        Column("changed_at", Moment, nullable=False),
    ]


products = Table(
    "products",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    # The id in the imported table, or one made from the name.
    Column("ref", String, nullable=False),
    Column("name", String, nullable=False),
    Column("aliases", JSON, nullable=False),
    Column("category", String, nullable=False),
    Column("description", Text, nullable=False),
    Column("price", Amount, nullable=False),
    # Null if it is not counted.
    Column("stock", Integer),
    Column("active", Boolean, nullable=False),
    _stamp(),
    UniqueConstraint("client_id", "ref"),
    CheckConstraint("stock >= 0", name="ck_products_stock"),
    CheckConstraint("price >= 0", name="ck_products_price"),
)

resources = Table(
    "resources",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    Column("ref", String, nullable=False),
    Column("name", String, nullable=False),
    Column("aliases", JSON, nullable=False),
    Column("description", Text, nullable=False),
    Column("price", Amount, nullable=False),
    Column("units", Integer, nullable=False),
    Column("slot_minutes", Integer, nullable=False),
    Column("usual_slots", Integer, nullable=False),
    Column("opening_hours", JSON, nullable=False),
    Column("closed_dates", JSON, nullable=False),
    Column("active", Boolean, nullable=False),
    _stamp(),
    UniqueConstraint("client_id", "ref"),
)

customers = Table(
    "customers",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    # The only way to a customer from a chat. Nobody is ever looked up by name or phone.
    Column("visitor_id", Serial, ForeignKey("visitors.id"), nullable=False, unique=True),
    Column("name", String, nullable=False),
    Column("phone", String, nullable=False),
    Column("address", Text, nullable=False),
    # How they got their last order. Null until they have ordered.
    Column("fulfilment", String),
    Column("created_at", Moment, nullable=False),
    Column("changed_at", Moment, nullable=False),
    Index(None, "client_id", "id"),
)

orders = Table(
    "orders",
    metadata,
    *_origin(),
    Column("fulfilment", String, nullable=False),
    Column("address", Text, nullable=False),
    Column("note", Text, nullable=False),
    UniqueConstraint("client_id", "number"),
)

order_lines = Table(
    "order_lines",
    metadata,
    Column("order_id", Serial, ForeignKey("orders.id", ondelete="CASCADE"), primary_key=True),
    Column("place", Integer, primary_key=True),
    client_column(),
    Column("product_id", Serial, ForeignKey("products.id", ondelete="SET NULL"), index=True),
    Column("product", String, nullable=False),
    Column("name", String, nullable=False),
    Column("quantity", Integer, nullable=False),
    Column("price", Amount, nullable=False),
    CheckConstraint("quantity > 0", name="ck_order_lines_quantity"),
)

bookings = Table(
    "bookings",
    metadata,
    *_origin(),
    Column("resource_id", Serial, ForeignKey("resources.id"), nullable=False),
    # Which of the resource's units, from 1.
    Column("unit", Integer, nullable=False),
    Column("starts_at", Moment, nullable=False),
    Column("ends_at", Moment, nullable=False),
    Column("party", Integer),
    UniqueConstraint("client_id", "number"),
    Index(None, "resource_id", "ends_at"),
    Index(None, "client_id", "starts_at"),
    CheckConstraint("ends_at > starts_at", name="ck_bookings_length"),
)

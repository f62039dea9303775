"""Products, resources, customers, orders and bookings."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

# Ranges of one number stand in for equality, which GiST has only with an extension.
_EXCLUSION = """
ALTER TABLE bookings ADD CONSTRAINT ex_bookings_overlap EXCLUDE USING gist (
    int8range(resource_id, resource_id, '[]') WITH &&,
    int4range(unit, unit, '[]') WITH &&,
    tsrange(starts_at, ends_at) WITH &&
) WHERE (status = 'confirmed')
"""
_TRIGGER = """
CREATE TRIGGER bookings_overlap_on_{event} AFTER {event} ON bookings
WHEN NEW.status = 'confirmed' AND EXISTS (
    SELECT 1 FROM bookings
    WHERE resource_id = NEW.resource_id AND unit = NEW.unit AND status = 'confirmed'
    AND ends_at > NEW.starts_at AND starts_at < NEW.ends_at AND id != NEW.id
)
BEGIN SELECT RAISE(ABORT, 'bookings overlap'); END
"""


def _required(**columns: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in columns.items()]


def _reference(table: str, column: str, target: str, **more: Any) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=f"fk_{table}_{column}", **more)


def _unique(table: str, *columns: str) -> sa.UniqueConstraint:
    return sa.UniqueConstraint(*columns, name="_".join(["uq", table, *columns]))


def _index(table: str, *columns: str) -> None:
    op.create_index("_".join(["ix", table, *columns]), table, list(columns))


def _table(name: str, *parts: Any) -> None:
    op.create_table(
        name,
        *_required(id=SERIAL, client_id=sa.Integer()),
        *parts,
        sa.PrimaryKeyConstraint("id", name=f"pk_{name}"),
        _reference(name, "client_id", "clients"),
    )


def _for_sale(name: str, *parts: Any) -> None:
    _table(
        name,
        *_required(ref=sa.String(), name=sa.String(), aliases=sa.JSON(), description=sa.Text()),
        *_required(price=sa.BigInteger(), active=sa.Boolean(), stamp=sa.Integer()),
        *parts,
        _unique(name, "client_id", "ref"),
    )


def _confirmed(name: str, *parts: Any) -> None:
    _table(
        name,
        *_required(number=sa.Integer(), customer_id=SERIAL),
        sa.Column("conversation_id", sa.String()),
        *_required(channel=sa.String(), idempotency_key=sa.String(), status=sa.String()),
        *_required(name=sa.String(), phone=sa.String()),
        *_required(total=sa.BigInteger(), currency=sa.String()),
        *_required(created_at=sa.DateTime(), changed_at=sa.DateTime()),
        *parts,
        _reference(name, "customer_id", "customers"),
        _reference(name, "conversation_id", "conversations"),
        _unique(name, "client_id", "number"),
        _unique(name, "idempotency_key"),
    )
    _index(name, "customer_id")
    _index(name, "conversation_id")


def _catalog() -> None:
    _for_sale(
        "products",
        *_required(category=sa.String()),
        sa.Column("stock", sa.Integer()),
        sa.CheckConstraint("stock >= 0", name="ck_products_stock"),
        sa.CheckConstraint("price >= 0", name="ck_products_price"),
    )
    _for_sale(
        "resources",
        *_required(units=sa.Integer(), slot_minutes=sa.Integer(), usual_slots=sa.Integer()),
        *_required(opening_hours=sa.JSON(), closed_dates=sa.JSON()),
    )


def _customers() -> None:
    _table(
        "customers",
        *_required(visitor_id=SERIAL, name=sa.String(), phone=sa.String(), address=sa.Text()),
        sa.Column("fulfilment", sa.String()),
        *_required(created_at=sa.DateTime(), changed_at=sa.DateTime()),
        _reference("customers", "visitor_id", "visitors"),
        _unique("customers", "visitor_id"),
    )
    _index("customers", "client_id", "id")


def _orders() -> None:
    _confirmed("orders", *_required(fulfilment=sa.String(), address=sa.Text(), note=sa.Text()))
    op.create_table(
        "order_lines",
        *_required(order_id=SERIAL, place=sa.Integer(), client_id=sa.Integer()),
        sa.Column("product_id", SERIAL),
        *_required(product=sa.String(), name=sa.String()),
        *_required(quantity=sa.Integer(), price=sa.BigInteger()),
        sa.PrimaryKeyConstraint("order_id", "place", name="pk_order_lines"),
        _reference("order_lines", "client_id", "clients"),
        _reference("order_lines", "order_id", "orders", ondelete="CASCADE"),
        _reference("order_lines", "product_id", "products", ondelete="SET NULL"),
        sa.CheckConstraint("quantity > 0", name="ck_order_lines_quantity"),
    )
    _index("order_lines", "product_id")


def _bookings() -> None:
    _confirmed(
        "bookings",
        *_required(resource_id=SERIAL, unit=sa.Integer()),
        *_required(starts_at=sa.DateTime(), ends_at=sa.DateTime()),
        sa.Column("party", sa.Integer()),
        _reference("bookings", "resource_id", "resources"),
        sa.CheckConstraint("ends_at > starts_at", name="ck_bookings_length"),
    )
    _index("bookings", "resource_id", "ends_at")
    _index("bookings", "client_id", "starts_at")
    if op.get_bind().dialect.name == "sqlite":
        for event in ("insert", "update"):
            op.execute(_TRIGGER.format(event=event))
    else:
        op.execute(_EXCLUSION)


def upgrade() -> None:
    _catalog()
    _customers()
    _orders()
    _bookings()

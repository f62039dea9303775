"""Reading a client's products and resources."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, func, insert, select

from core.commerce.records import Product, Resource
from core.commerce.tables import products, resources
from core.storage.database import lock


def lock_shop(db: Connection, client_id: int) -> None:
    """Every write to a client's catalog, orders or bookings takes this first, so none deadlocks."""
    lock(db, f"commerce/{client_id}")


def load_products(
    db: Connection, client_id: int, ids: Collection[int] | None = None
) -> list[Product]:
    """In the order in which they were added, with those that are not on sale."""
    query = select(*(products.c[name] for name in Product.model_fields)).order_by(products.c.id)
    query = query.where(products.c.client_id == client_id)
    if ids is not None:
        query = query.where(products.c.id.in_(ids))
    return [Product(**row) for row in db.execute(query).mappings()]


def load_resources(db: Connection, client_id: int, ref: str | None = None) -> list[Resource]:
    query = select(*(resources.c[name] for name in Resource.model_fields)).order_by(resources.c.id)
    query = query.where(resources.c.client_id == client_id)
    if ref is not None:
        query = query.where(resources.c.ref == ref)
    return [Resource(**row) for row in db.execute(query).mappings()]


def catalog_version(db: Connection, client_id: int) -> tuple[object, ...]:
    """A sale does not change it."""
    sums = (
        select(func.sum(table.c.stamp)).where(table.c.client_id == client_id).scalar_subquery()
        for table in (products, resources)
    )
    return tuple(db.execute(select(*sums)).one())


def add_to_catalog(db: Connection, client_id: int, new: Sequence[Product | Resource]) -> None:
    for table, kind in ((products, Product), (resources, Resource)):
        rows = [one.model_dump(exclude={"id"}) for one in new if isinstance(one, kind)]
        if rows:
            db.execute(insert(table), [row | {"client_id": client_id} for row in rows])

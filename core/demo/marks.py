"""Which clients are the demo's, and how far each has been loaded."""

from collections.abc import Collection
from typing import Literal

from sqlalchemy import ColumnElement, insert, select, update

from core.accounts.access import Actor
from core.clients.tables import clients
from core.demo.tables import demo_clients
from core.services import Services
from core.storage.database import lock

Stage = Literal["loading", "ready", "removed"]

_demo = demo_clients.c


def is_demo(client_id: ColumnElement[int]) -> ColumnElement[bool]:
    return select(_demo.slug).where(_demo.number == client_id).exists()


def list_demo(services: Services, actor: Actor) -> dict[str, Stage]:
    """Those that exist, and that the actor may see."""
    query = select(_demo.slug, _demo.stage, _demo.number).join(
        clients, clients.c.id == _demo.number
    )
    with services.db.read() as db:
        rows = db.execute(query.order_by(_demo.number))
        return {slug: stage for slug, stage, number in rows if actor.covers([number])}


def stages(services: Services) -> dict[str, Stage]:
    with services.db.read() as db:
        return dict(db.execute(select(_demo.slug, _demo.stage)).all())


def reserve(services: Services, slugs: Collection[str], *, again: bool) -> None:
    """A name that a real client has is left alone. A removed demo only comes back `again`."""
    with services.db.write() as db:
        lock(db, "clients")
        known = dict(db.execute(select(_demo.slug, _demo.stage)).all())
        if "removed" in known.values() and not again:
            return
        for slug in set(slugs) - set(db.scalars(select(clients.c.slug))):
            if slug in known:
                db.execute(update(demo_clients).filter_by(slug=slug).values(stage="loading"))
            else:
                db.execute(insert(demo_clients).values(slug=slug, stage="loading"))


def advance(services: Services, slug: str, number: int | None, stage: Stage) -> None:
    loading = update(demo_clients).filter_by(slug=slug, stage="loading")
    with services.db.write() as db:
        db.execute(loading.values(number=number, stage=stage))

"""Deleting the demo's clients, with all that they hold."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Table, delete, func, select, update

from core.accounts import audit
from core.accounts.access import Actor, Right
from core.accounts.tables import api_keys, people
from core.analytics.tables import conversation_facts
from core.clients.tables import clients
from core.conversations.search import full_text
from core.conversations.tables import messages
from core.demo.marks import is_demo
from core.demo.tables import demo_clients
from core.errors import ConflictError
from core.research.tables import research_runs
from core.reviews.tables import reviews
from core.services import Services
from core.storage.database import lock
from core.storage.schema import declared_tables
from core.text import counted


@dataclass(frozen=True)
class Removed:
    clients: list[str]
    threads: set[str]
    """Of paused runs. The caller deletes their checkpoints."""


def _rows_of(table: Table, ids: Collection[int]) -> ColumnElement[bool] | None:
    """None for a table that belongs to no client."""
    if table is clients or "client_id" in table.c:
        return table.c["id" if table is clients else "client_id"].in_(ids)
    for key in table.foreign_keys:
        if (theirs := _rows_of(key.column.table, ids)) is not None:
            return key.parent.in_(select(key.column).where(theirs))
    return None


def _refuse_real_traffic(db: Connection, ids: Collection[int]) -> None:
    fact = conversation_facts.c
    if real := db.scalar(select(func.count()).where(fact.client_id.in_(ids), ~fact.simulated)):
        raise ConflictError(
            f"Beside the simulated ones, the demo's clients hold {counted(real, 'conversation')} "
            "that somebody sent or imported. Nothing was removed. Add --force to delete those too."
        )


def _withdraw_access(db: Connection, ids: Collection[int]) -> None:
    for table in (people, api_keys):
        for key, allowed in db.execute(select(table.c.id, table.c.client_ids)).all():
            if allowed and (kept := [one for one in allowed if one not in ids]) != allowed:
                db.execute(update(table).filter_by(id=key).values(client_ids=kept))


def remove_clients(services: Services, actor: Actor, *, force: bool = False) -> Removed:
    actor.require(Right.ADMINISTER)
    actor.require_cover(None)
    with services.db.write() as db:
        lock(db, "clients")
        lock(db, "search")
        # Whoever adds a row for one of them now waits, and then finds the client gone.
        theirs = select(clients.c.id, clients.c.slug).where(is_demo(clients.c.id))
        slugs = dict(db.execute(theirs.order_by(clients.c.id).with_for_update()).all())
        db.execute(update(demo_clients).values(stage="removed"))
        if not (ids := list(slugs)):
            return Removed([], set())
        if not force:
            _refuse_real_traffic(db, ids)
        threads = {
            thread
            for table in (reviews, research_runs)
            for thread in db.scalars(select(table.c.thread_id).where(table.c.client_id.in_(ids)))
            if thread
        }
        full_text.remove(db, select(messages.c.id).where(messages.c.client_id.in_(ids)))
        for table in reversed(declared_tables()):
            if (rows := _rows_of(table, ids)) is not None:
                db.execute(delete(table).where(rows))
        _withdraw_access(db, ids)
        audit.record(db, actor, "Removed the demo", ", ".join(slugs.values()))
    return Removed(list(slugs.values()), threads)

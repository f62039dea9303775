"""Who decided or changed what. An entry commits with the change that it describes."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, insert, select

from core import clock
from core.accounts.access import Actor, Right
from core.accounts.tables import audit_log
from core.clients.tables import clients
from core.services import Services


@dataclass(frozen=True)
class Entry:
    id: int
    created_at: datetime
    actor: str
    action: str
    detail: str
    client: str | None


def record(
    db: Connection, actor: Actor, action: str, detail: str, client_id: int | None = None
) -> None:
    db.execute(
        insert(audit_log).values(
            client_id=client_id,
            actor=actor.name,
            action=action,
            detail=detail,
            created_at=clock.now(),
        )
    )


def list_entries(
    services: Services, actor: Actor, *, before: int | None = None, limit: int = 200
) -> list[Entry]:
    """Newest first."""
    log = audit_log.c
    query = (
        select(log.id, log.created_at, log.actor, log.action, log.detail, clients.c.slug)
        .outerjoin_from(audit_log, clients)
        .where(actor.scope(Right.ADMINISTER, log.client_id))
        .order_by(log.id.desc())
        .limit(limit)
    )
    if before is not None:
        query = query.where(log.id < before)
    with services.db.read() as db:
        return [Entry(*row) for row in db.execute(query)]

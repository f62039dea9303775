"""A delivery is a row that commits with its cause, and is sent afterwards."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from sqlalchemy import Connection

from core import clock, ids
from core.deliveries.tables import deliveries
from core.storage.database import upsert

Status = Literal["pending", "sent", "failed"]


class Delivery(BaseModel):
    id: str
    client_id: int | None
    lane: str
    recipient: str
    event: str
    payload: dict[str, Any]
    status: Status
    attempts: int
    next_at: datetime | None
    tried_at: datetime | None
    error: str | None
    created_at: datetime


def idempotency_key(lane: str, client_id: int | None, event: str, key: str) -> str:
    return ids.digest(f"{lane}/{client_id}/{event}/{key}")


def queue_delivery(
    db: Connection,
    client_id: int | None,
    event: str,
    payload: Mapping[str, Any],
    *,
    key: str,
    lane: str,
    recipient: str,
    position: int | None = None,
) -> str | None:
    """Its id, or None if that key was queued before."""
    now = clock.now()
    row = upsert(db.dialect.name, deliveries).values(
        id=ids.new_id(),
        client_id=client_id,
        idempotency_key=idempotency_key(lane, client_id, event, key),
        lane=lane,
        recipient=recipient,
        position=position,
        event=event,
        payload=to_jsonable_python(payload),
        status="pending",
        attempts=0,
        next_at=now,
        created_at=now,
    )
    queued: str | None = db.scalar(row.on_conflict_do_nothing().returning(deliveries.c.id))
    return queued

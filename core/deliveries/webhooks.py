"""The addresses that an admin has events sent to, and queueing an event for them."""

import base64
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from pydantic import HttpUrl, ValidationError
from sqlalchemy import Connection, Row, delete, insert, or_, select, update

from core import clock, ids, limits
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.clients.tables import clients
from core.deliveries.records import queue_delivery
from core.deliveries.tables import deliveries, webhooks
from core.errors import ConflictError, InvalidError, NotFoundError
from core.services import Services
from core.storage.database import lock

Event = Literal["review.overdue", "review.decided", "lead.created"]
EVENTS: dict[Event, str] = {
    "review.overdue": "A review missed its deadline",
    "review.decided": "An outside app's review was decided",
    "lead.created": "A visitor became a lead",
}
_URL_CHARS = 2_000
_hook = webhooks.c


@dataclass(frozen=True)
class Webhook:
    """Without its secret, and with only the host of its address, whose path can be a secret."""

    id: str
    name: str
    host: str
    events: list[str]
    client_id: int | None
    client: str | None
    created_at: datetime


def _subscribed(db: Connection, client_id: int, event: Event) -> list[Row[Any]]:
    covers = or_(_hook.client_id.is_(None), _hook.client_id == client_id)
    rows = db.execute(select(_hook.id, _hook.name, _hook.events).where(covers).order_by(_hook.name))
    return [row for row in rows if event in row.events]


def webhook_names(db: Connection, client_id: int, event: Event) -> list[str]:
    """Those that cover the client and subscribe to the event."""
    return [row.name for row in _subscribed(db, client_id, event)]


def queue_webhook(
    db: Connection,
    client_id: int,
    event: Event,
    payload: Mapping[str, Any],
    *,
    key: str,
    name: str | None = None,
) -> int:
    """Queue the event for its subscribers, or only the one of that name. Returns how many.

    The payload goes out as `data`, except for its `text`: plain words, which are escaped for
    Slack. A `review_id` in it adds a link. Each webhook gets one `key` once.
    """
    queued = [
        queue_delivery(db, client_id, event, payload, key=key, lane=row.id, recipient=row.name)
        for row in _subscribed(db, client_id, event)
        if name in {None, row.name}
    ]
    return sum(map(bool, queued))


def _checked_url(url: str) -> HttpUrl:
    try:
        return HttpUrl(limits.check_text(url, "The address", _URL_CHARS))
    except ValidationError:
        raise InvalidError("The address must be a whole http:// or https:// URL.") from None


def _checked_events(events: Sequence[str]) -> list[str]:
    choices = f"Choose from {', '.join(EVENTS)}."
    for event in events:
        if event not in EVENTS:
            raise InvalidError(f"There is no event {event[:40]!r}. {choices}")
    if not events:
        raise InvalidError(f"A webhook needs at least one event. {choices}")
    return [event for event in EVENTS if event in events]


def add_webhook(
    services: Services,
    actor: Actor,
    name: str,
    url: str,
    events: Sequence[str],
    client: str | None = None,
) -> str:
    """Returns the signing secret, which is never shown again."""
    actor.require(Right.ADMINISTER)
    name = limits.check_slug(name.strip(), "A webhook's name")
    address, events = _checked_url(url), _checked_events(events)
    secret = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
    with services.db.write() as db:
        client_id = None if client is None else find_client(db, actor, Right.ADMINISTER, client).id
        actor.require_cover(None if client_id is None else [client_id])
        lock(db, "webhooks")
        if db.scalar(select(_hook.id).where(_hook.name == name)):
            raise ConflictError(f"The name {name!r} is taken. Choose another.")
        db.execute(
            insert(webhooks).values(
                id=ids.new_id(),
                client_id=client_id,
                name=name,
                url=str(address),
                secret=secret,
                events=events,
                created_at=clock.now(),
            )
        )
        audit.record(db, actor, "Added webhook", f"{name}: {', '.join(events)}", client_id)
    return secret


def list_webhooks(services: Services, actor: Actor) -> list[Webhook]:
    query = (
        select(webhooks, clients.c.slug)
        .outerjoin_from(webhooks, clients)
        .where(actor.scope(Right.ADMINISTER, _hook.client_id))
        .order_by(_hook.name)
    )
    with services.db.read() as db:
        return [
            Webhook(
                row.id,
                row.name,
                HttpUrl(row.url).host or "",
                row.events,
                row.client_id,
                row.slug,
                row.created_at,
            )
            for row in db.execute(query)
        ]


def find_webhook(services: Services, actor: Actor, name: str) -> Webhook:
    for webhook in list_webhooks(services, actor):
        if webhook.name == name:
            return webhook
    raise NotFoundError(f"There is no webhook {name[:63]!r}.")


def remove_webhook(services: Services, actor: Actor, name: str) -> None:
    """What still waited for it is given up. Its log stays."""
    webhook = find_webhook(services, actor, name)
    waiting = (deliveries.c.status == "pending") & (deliveries.c.lane == webhook.id)
    with services.db.write() as db:
        db.execute(delete(webhooks).where(_hook.id == webhook.id))
        db.execute(
            update(deliveries)
            .where(waiting)
            .values(status="failed", next_at=None, error="The webhook was removed.")
        )
        audit.record(db, actor, "Removed webhook", name, webhook.client_id)

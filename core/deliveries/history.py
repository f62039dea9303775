"""The delivery log, and what an admin does from it."""

from sqlalchemy import func, or_, select, update

from core import clock, ids, limits
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.tables import clients
from core.deliveries import courier, mail
from core.deliveries.records import Delivery, Status, queue_delivery
from core.deliveries.tables import deliveries, webhooks
from core.deliveries.webhooks import find_webhook
from core.errors import ConflictError, NotFoundError
from core.services import Services
from core.text import counted
from core.whatsapp import outgoing

_row = deliveries.c
_HAS_LANE = or_(
    _row.lane == mail.LANE, _row.event == outgoing.EVENT, _row.lane.in_(select(webhooks.c.id))
)
_RETRIABLE = (_row.status == "failed") & (_row.event != courier.TEST_EVENT) & _HAS_LANE


class Logged(Delivery):
    client: str | None
    retriable: bool


def list_deliveries(
    services: Services,
    actor: Actor,
    status: Status | None = None,
    *,
    before: str | None = None,
    limit: int = 50,
) -> list[Logged]:
    """Newest first."""
    query = (
        select(deliveries, clients.c.slug.label("client"), _RETRIABLE.label("retriable"))
        .outerjoin_from(deliveries, clients)
        .where(actor.scope(Right.ADMINISTER, _row.client_id))
        .order_by(_row.id.desc())
        .limit(limit)
    )
    if status:
        query = query.where(_row.status == status)
    if before:
        query = query.where(_row.id < limits.check_text(before, "The id", limits.NAME_CHARS))
    with services.db.read() as db:
        return [Logged(**row) for row in db.execute(query).mappings()]


def count_retriable(services: Services, actor: Actor) -> int:
    query = select(func.count()).where(actor.scope(Right.ADMINISTER, _row.client_id), _RETRIABLE)
    with services.db.read() as db:
        return db.execute(query).scalar_one()


def retry_deliveries(services: Services, actor: Actor, delivery_id: str | None = None) -> int:
    """Start one that was given up afresh, or all of them. Each keeps its id."""
    chosen = actor.scope(Right.ADMINISTER, _row.client_id)
    if delivery_id is not None:
        chosen &= _row.id == limits.check_text(delivery_id, "The id", limits.NAME_CHARS)
    again = update(deliveries).where(chosen, _RETRIABLE)
    with services.db.write() as db:
        if delivery_id and not db.scalar(select(_row.id).where(chosen)):
            raise NotFoundError(f"There is no delivery {delivery_id}.")
        fresh = again.values(status="pending", attempts=0, next_at=clock.now())
        client_ids = list(db.scalars(fresh.returning(_row.client_id)))
        if delivery_id and not client_ids:
            raise ConflictError(
                "Only a failed delivery can be retried, and not a test or one to a removed webhook."
            )
        for client_id in set(client_ids):
            detail = delivery_id or counted(client_ids.count(client_id), "failure")
            audit.record(db, actor, "Retried deliveries", detail, client_id)
    return len(client_ids)


def try_webhook(services: Services, actor: Actor, name: str) -> str | None:
    """Send a test event now, once. Returns what went wrong, if anything."""
    webhook = find_webhook(services, actor, name)
    with services.db.write() as db:
        queued = queue_delivery(
            db,
            webhook.client_id,
            courier.TEST_EVENT,
            {"text": "This is a test from Signalbox. The webhook works."},
            key=ids.new_id(),
            lane=webhook.id,
            recipient=webhook.name,
        )
        delivery = queued and courier.claim(db, webhook.id, queued)
    assert delivery
    return courier.attempt(services, delivery)

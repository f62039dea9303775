"""What Meta reports of a message that was sent. Reports come repeated, and in any order."""

from sqlalchemy import Connection, or_, select, update

from core import clock, limits
from core.deliveries.tables import deliveries
from core.whatsapp.cloud_api import explain
from core.whatsapp.payloads import Status
from core.whatsapp.tables import whatsapp_parts

# A message that failed on one of the customer's devices can still reach another.
_ORDER = [None, "sent", "failed", "delivered", "read"]
_part = whatsapp_parts.c


def record_status(db: Connection, client_id: int, status: Status) -> None:
    ours = limits.UNSTORABLE.sub("", status.biz_opaque_callback_data or "")
    query = select(whatsapp_parts).where(
        _part.client_id == client_id, or_(_part.delivery_id == ours, _part.wamid == status.id)
    )
    part = db.execute(query.with_for_update()).first()
    if part is None or status.status not in _ORDER:
        return
    its = deliveries.c.id == part.delivery_id
    state = db.scalar(select(deliveries.c.status).where(its).with_for_update())
    if part.wamid == status.id:
        if _ORDER.index(status.status) <= _ORDER.index(part.receipt):
            return
    elif status.status in {"sent", "failed"} and state != "pending" and part.wamid:
        # It is about an earlier attempt.
        return
    changed = update(whatsapp_parts).where(_part.delivery_id == part.delivery_id)
    db.execute(changed.values(wamid=status.id, receipt=status.status))
    error = None
    if status.status == "failed":
        error = explain(status.errors[0].code) if status.errors else "WhatsApp gave no reason."
    # A new `tried_at` keeps an attempt that is still under way from storing its own result.
    db.execute(
        update(deliveries)
        .where(its)
        .values(
            status="failed" if error else "sent", error=error, next_at=None, tried_at=clock.now()
        )
    )

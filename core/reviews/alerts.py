"""Telling the team of missed deadlines: one alert each for a few, and one for all of many."""

import logging
from collections.abc import Sequence

from sqlalchemy import Connection

from core.clients.registry import load_client
from core.deliveries.webhooks import queue_webhook
from core.reviews.records import PRIORITIES, REVIEWS
from core.reviews.tables import reviews
from core.text import clipped

log = logging.getLogger(__name__)

SINGLE_ALERTS = 5
LISTED = 20
_EXCERPT_CHARS = 200


def _excerpt(said: str) -> str:
    return clipped(" ".join(said.split()), _EXCERPT_CHARS)


def _queue(db: Connection, client_id: int, review_ids: Sequence[str]) -> None:
    query = REVIEWS.where(reviews.c.id.in_(review_ids[:LISTED])).order_by(reviews.c.id)
    listed = [
        {
            "id": row.id,
            "kind": row.kind,
            "priority": PRIORITIES[row.rank],
            "reason": _excerpt(row.reason),
            "message": _excerpt(row.message or ""),
            "created_at": row.created_at,
            "due_at": row.due_at,
        }
        for row in db.execute(query)
    ]
    count, first = len(review_ids), listed[0]
    about = f"“{first['message']}”" if first["message"] else first["reason"]
    payload = {"count": count, "reviews": listed}
    if count == 1:
        payload |= {"text": f"A review missed its deadline: {about}", "review_id": first["id"]}
    else:
        payload["text"] = f"{count:,} reviews missed their deadline. The oldest: {about}"
    queue_webhook(db, client_id, "review.overdue", payload, key=first["id"])


def alert(db: Connection, client_id: int, review_ids: Sequence[str]) -> None:
    slug, review_ids = load_client(db, client_id).slug, sorted(review_ids)
    if len(review_ids) > SINGLE_ALERTS:
        log.warning("%d reviews of %s are overdue.", len(review_ids), slug)
        _queue(db, client_id, review_ids)
        return
    for review_id in review_ids:
        log.warning("Review %s of %s is overdue.", review_id, slug)
        _queue(db, client_id, [review_id])

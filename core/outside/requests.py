"""An app's side of a review: asking for one, looking at it, and withdrawing it."""

from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from core import clock, ids, limits
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import Client, find_client
from core.config import cascade
from core.deliveries.webhooks import webhook_names
from core.errors import ConflictError, NotFoundError
from core.outside.envelope import Posted, read_posted
from core.outside.records import Answer, OutsideDetails
from core.outside.tables import posted_interrupts
from core.outside.values import invalid
from core.reviews.opening import open_review
from core.reviews.records import REVIEWS, OutsideReview
from core.reviews.tables import reviews
from core.services import Services
from core.storage.database import lock

_posted = posted_interrupts.c


def _find(db: Connection, client: Client, review_id: str) -> OutsideReview:
    review_id = limits.check_text(review_id, "The review's id", limits.NAME_CHARS)
    query = REVIEWS.where(
        reviews.c.id == review_id, reviews.c.client_id == client.id, reviews.c.kind == "outside"
    )
    if (row := db.execute(query).mappings().first()) is None:
        raise NotFoundError(f"There is no interrupt {review_id}.")
    return OutsideReview(**row)


def _earlier(db: Connection, client: Client, key: str) -> OutsideReview | None:
    """The review that a repeated post stands for. One that no longer does gives up its key."""
    lock(db, f"interrupt/{client.id}/{key}")
    mine = (_posted.client_id == client.id) & (_posted.repeat_key == key)
    if review_id := db.scalar(select(_posted.review_id).where(mine)):
        review = _find(db, client, review_id)
        # A thread may ask for the same action twice, and one approval must not serve for both.
        if review.ending is None or (review.interrupt_id and review.ending != "withdrawn"):
            return review
        db.execute(delete(posted_interrupts).where(mine))
    return None


def _check_webhook(db: Connection, client: Client, name: str | None) -> None:
    if name and name not in webhook_names(db, client.id, "review.decided"):
        raise invalid(
            ("webhook",),
            "No webhook of this name takes this client's review.decided events. "
            "An admin adds one. Give its name, never an address.",
        )


def _open(services: Services, db: Connection, client: Client, posted: Posted, app: str) -> str:
    options, review_id = posted.options, ids.new_id()
    details = OutsideDetails(
        app=app,
        format=posted.format,
        actions=posted.actions,
        thread_id=options.thread_id,
        webhook=options.webhook,
    )
    calls = "\n".join(action.in_words() for action in posted.actions)
    open_review(
        db,
        cascade.config_of(services, db, client.id),
        options.priority,
        id=review_id,
        client_id=client.id,
        kind="outside",
        cause="outside",
        reason=f"{app} is waiting for a decision on {details.action_names}.",
        draft=calls if len(calls) <= limits.MESSAGE_CHARS else f"{calls[: limits.MESSAGE_CHARS]}…",
        details=details.model_dump(),
        trace_id="",
        interrupt_id=posted.interrupt_id,
    )
    return review_id


def ask(services: Services, actor: Actor, slug: str, body: Any) -> OutsideReview:
    """A repeated post returns its first review, as that now stands."""
    with services.db.read() as db:
        client = find_client(db, actor, Right.ASK, slug)
    posted = read_posted(body)
    app = (posted.options.app or actor.name.removeprefix("key ")).strip()
    key = posted.repeat_key(app)
    with services.db.write() as db:
        if key and (earlier := _earlier(db, client, key)):
            return earlier
        if client.archived:
            raise NotFoundError(f"The client {slug!r} is archived and takes no interrupts.")
        _check_webhook(db, client, posted.options.webhook)
        review_id = _open(services, db, client, posted, app)
        if key:
            row = {"client_id": client.id, "repeat_key": key, "review_id": review_id}
            db.execute(insert(posted_interrupts).values(row))
        audit.record(db, actor, "Asked for a review", f"review {review_id}, for {app}", client.id)
        return _find(db, client, review_id)


def look(services: Services, actor: Actor, slug: str, review_id: str) -> OutsideReview:
    with services.db.read() as db:
        return _find(db, find_client(db, actor, Right.ASK, slug), review_id)


def is_pending(services: Services, review: OutsideReview) -> bool:
    """Cheap enough to ask several times a second."""
    with services.db.read() as db:
        status: str | None = db.scalar(select(reviews.c.status).where(reviews.c.id == review.id))
    return status == "pending"


def withdraw(services: Services, actor: Actor, slug: str, review_id: str) -> OutsideReview:
    with services.db.write() as db:
        client = find_client(db, actor, Right.ASK, slug)
        review_id = _find(db, client, review_id).id
        undecided = update(reviews).where(reviews.c.id == review_id, reviews.c.status == "pending")
        closing = undecided.values(
            status="done",
            decision="reject",
            decision_targets=Answer(ending="withdrawn").model_dump(),
            decided_by=actor.name,
            decided_at=clock.now(),
        )
        if db.execute(closing).rowcount:
            audit.record(db, actor, "Withdrew review", f"review {review_id}", client.id)
        review = _find(db, client, review_id)
        if review.ending != "withdrawn":
            raise ConflictError(f"It is too late to withdraw: {review.decided_by} has closed it.")
        return review

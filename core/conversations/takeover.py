"""A person takes a conversation from the assistant, and writes to the visitor."""

import json
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, insert, select, update

from core import clock, ids, limits
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.analytics.events import record_takeover
from core.clients.registry import find_client
from core.conversations.intake import find_conversation
from core.conversations.records import (
    ANSWERED_DURING_REVIEW,
    Conversation,
    Message,
    add_message,
    update_conversation,
)
from core.conversations.tables import messages, takeovers, turns
from core.conversations.work import Setting, leave_to_operator
from core.errors import ConflictError, NotFoundError
from core.experiments.enrolling import resolve_conversation
from core.reviews.records import ChatReview, lock_review
from core.reviews.tables import reviews
from core.routing.memory import after_operator
from core.services import Services
from core.tracing.spans import Trace, store_spans

_MESSAGE = select(*messages.c["id", "role", "text", "created_at", "author"])


def lock_for_operator(
    services: Services, db: Connection, actor: Actor, slug: str, ref: str
) -> Setting:
    client = find_client(db, actor, Right.REVIEW, slug)
    conversation = find_conversation(db, client, ref, for_update=True)
    return Setting(client, conversation, resolve_conversation(services, db, client, conversation))


def under_way(conversation: Conversation) -> ColumnElement[bool]:
    """Picks the takeover of a conversation that is held."""
    return (takeovers.c.conversation_id == conversation.id) & takeovers.c.ended_at.is_(None)


def _idle_at(setting: Setting) -> datetime:
    return clock.now() + timedelta(minutes=setting.config.review.takeover_idle_minutes)


def _close_review(db: Connection, actor: Actor, review: ChatReview) -> int | None:
    """Its paused run is never resumed. Gives the first message that it leaves unanswered."""
    if review.status != "pending":
        raise ConflictError(
            f"{review.decided_by} has just decided this conversation's review, and the reply is "
            "on its way. Try again in a moment."
        )
    db.execute(
        update(reviews)
        .where(reviews.c.id == review.id)
        .values(
            status="done",
            decision="respond",
            decided_by=actor.name,
            decided_at=clock.now(),
            details=review.details.model_dump(mode="json") | {"taken_over": True},
            interrupt_id=None,
            owner=actor.name,
            claimed_at=review.claimed_at if review.owner == actor.name else None,
        )
    )
    waiting = (turns.c.status == "waiting", turns.c.conversation_id == review.conversation_id)
    db.execute(update(turns).where(*waiting, ANSWERED_DURING_REVIEW).values(status="answered"))
    first: int | None = db.scalar(select(func.min(turns.c.message_id)).where(*waiting))
    db.execute(update(turns).where(*waiting).values(status="human"))
    return first


def _take_from_assistant(db: Connection, actor: Actor, setting: Setting) -> None:
    conversation = setting.conversation
    # Without its lease, a turn in flight cannot commit a reply. It is still queued.
    changes: dict[str, Any] = {"lease": None, "lease_until": None, "review_id": None}
    if conversation.review_id:
        review = lock_review(db, conversation.review_id, ChatReview)
        changes["unanswered_from"] = _close_review(db, actor, review)
    db.execute(
        insert(takeovers).values(
            id=ids.new_id(),
            client_id=conversation.client_id,
            conversation_id=conversation.id,
            operator=actor.name,
            review_id=conversation.review_id,
            spoke=False,
            started_at=clock.now(),
        )
    )
    record_takeover(db, conversation)
    update_conversation(db, conversation.id, **changes)
    leave_to_operator(db, replace(setting, conversation=replace(conversation, **changes)))


def take_over(
    services: Services, actor: Actor, slug: str, ref: str, from_operator: str | None = None
) -> None:
    """The holder's own call starts their idle time anew. A colleague's must name the holder.

    The worker deletes the checkpoint of a review that this closes.
    """
    with services.db.write() as db:
        setting = lock_for_operator(services, db, actor, slug, ref)
        conversation, holder = setting.conversation, setting.conversation.held_by
        if setting.client.archived:
            raise NotFoundError(f"The client {slug!r} is archived and takes no messages.")
        if holder not in {None, actor.name, from_operator}:
            raise ConflictError(f"{holder} has already taken over this conversation.")
        if holder is None:
            _take_from_assistant(db, actor, setting)
        update_conversation(db, conversation.id, held_by=actor.name, held_until=_idle_at(setting))
        if holder != actor.name:
            detail = f"{conversation.ref}, from {holder or 'the assistant'}"
            if conversation.review_id:
                detail += f", which closed review {conversation.review_id}"
            audit.record(db, actor, "Took over conversation", detail, conversation.client_id)


def _note_first_words(db: Connection, actor: Actor, conversation: Conversation) -> None:
    """Only now is a review that the takeover closed sure to stay closed, and its wait over."""
    first = update(takeovers).where(under_way(conversation), ~takeovers.c.spoke)
    if review_id := db.scalar(first.values(spoke=True).returning(takeovers.c.review_id)):
        review = lock_review(db, review_id, ChatReview)
        trace = Trace(review.trace_id, "takeover")
        trace.add_wait(review.created_at, clock.now(), {"decided_by": actor.name})
        store_spans(db, conversation.client_id, review.trace_id, trace.end())


def send_as_operator(
    services: Services, actor: Actor, slug: str, ref: str, text: str, message_id: str | None = None
) -> Message:
    """Only the holder may. A repeated `message_id` returns the first message."""
    with services.db.write() as db:
        setting = lock_for_operator(services, db, actor, slug, ref)
        conversation, key = setting.conversation, None
        text = limits.check_text(text, "The message", limits.REPLY_CHARS)
        if message_id is not None:
            message_id = limits.check_text(message_id, "message_id", limits.NAME_CHARS)
            scope = [conversation.client_id, conversation.ref, actor.name]
            key = ids.digest(json.dumps([*scope, message_id]))
            if first := db.execute(_MESSAGE.where(messages.c.idempotency_key == key)).first():
                return Message(**first._asdict())
        if conversation.held_by != actor.name:
            holder = conversation.held_by or "The assistant"
            raise ConflictError(f"{holder} has this conversation. Take it over first.")

        sent = add_message(
            db, conversation, "operator", text, author=actor.name, idempotency_key=key
        )
        _note_first_words(db, actor, conversation)
        update_conversation(
            db,
            conversation.id,
            memory=after_operator(conversation.memory, text).model_dump(),
            unanswered_from=None,
            held_until=_idle_at(setting),
            active_at=clock.now(),
        )
        return Message(**db.execute(_MESSAGE.where(messages.c.id == sent)).one()._asdict())

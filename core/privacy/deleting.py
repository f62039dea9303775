"""Deleting traces, conversations and visitors, for erasure and retention alike."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, select, update

from core.accounts.tables import audit_log
from core.analytics.tables import events
from core.clients.registry import Client
from core.commerce.tables import bookings, orders
from core.conversations.search import full_text
from core.conversations.tables import conversations, messages, takeovers, turns
from core.deliveries.tables import deliveries
from core.experiments.sums import keep_costs, keep_timings
from core.jobs.tables import jobs
from core.privacy.copies import note_copies
from core.privacy.inventory import rows_of
from core.reviews.tables import reviews
from core.storage.database import lock
from core.tracing.tables import export_losses, spans, trace_summaries
from core.visitors.tables import visitors
from core.whatsapp.tables import whatsapp_contacts, whatsapp_parts

DropThread = Callable[[str], None]
"""Deletes a run's checkpoints."""

ERASED = "[erased]"
_NAMING_A_CONVERSATION = (
    "Took over conversation",
    "Handed back conversation",
    "Sent WhatsApp message again",
)


def lock_conversations(
    db: Connection, client: Client, *conditions: ColumnElement[bool]
) -> list[Row[Any]]:
    """In the order in which the search index and a new message take their locks."""
    lock(db, "search")
    query = select(conversations).where(conversations.c.client_id == client.id, *conditions)
    for ref in sorted({row.ref for row in db.execute(query)}):
        lock(db, f"conversation/{client.id}/{ref}")
    return list(db.execute(query.order_by(conversations.c.id).with_for_update()))


def delete_traces(db: Connection, client: Client, trace_ids: Any) -> None:
    """By a list of ids, or a query for them."""
    lock(db, "rollups")
    keep_costs(db, client.id, trace_ids)
    for table in (spans, export_losses, trace_summaries):
        db.execute(delete(table).where(table.c.trace_id.in_(trace_ids)))


def _drop_threads(db: Connection, conversation_ids: Collection[str], drop: DropThread) -> None:
    """Also those of attempts that were cut off, which no review names."""
    tried = select(turns.c.id, turns.c.attempts).where(
        turns.c.conversation_id.in_(conversation_ids)
    )
    paused = select(reviews.c.thread_id).where(
        reviews.c.conversation_id.in_(conversation_ids), reviews.c.thread_id > ""
    )
    attempts = {f"{turn.id}-{n}" for turn in db.execute(tried) for n in range(turn.attempts)}
    for thread_id in attempts | set(db.scalars(paused)):
        drop(thread_id)


def _unname_in_audit_log(db: Connection, client: Client, talks: Sequence[Row[Any]]) -> None:
    log = audit_log.c
    query = select(log.id, log.detail).where(
        log.client_id == client.id, log.action.in_(_NAMING_A_CONVERSATION)
    )
    for ref in {talk.ref for talk in talks}:
        naming = (log.detail == ref) | log.detail.startswith(f"{ref}, ", autoescape=True)
        for entry in db.execute(query.where(naming)).all():
            # LIKE ignores case on SQLite.
            if entry.detail.startswith(ref):
                detail = ERASED + entry.detail.removeprefix(ref)
                db.execute(update(audit_log).where(log.id == entry.id).values(detail=detail))


def delete_conversations(
    db: Connection, client: Client, talks: Sequence[Row[Any]], drop: DropThread
) -> None:
    """`talks` come from `lock_conversations`. Orders and bookings stay."""
    ids = [talk.id for talk in talks]
    turn_ids = select(turns.c.id).where(turns.c.conversation_id.in_(ids))
    note_copies(db, client, ids)
    _drop_threads(db, ids, drop)
    delete_traces(db, client, turn_ids)
    keep_timings(db, client.id, ids)
    db.execute(delete(jobs).where(jobs.c.subject_id.in_(turn_ids)))
    full_text.remove(db, select(messages.c.id).where(messages.c.conversation_id.in_(ids)))
    for table in (orders, bookings):
        placed = update(table).where(table.c.conversation_id.in_(ids))
        db.execute(placed.values(conversation_id=None))

    held = select(takeovers.c.conversation_id).where(takeovers.c.conversation_id.in_(ids))
    held_ids = set(db.scalars(held))
    _unname_in_audit_log(
        db, client, [t for t in talks if t.id in held_ids or t.channel == "whatsapp"]
    )
    parts = select(whatsapp_parts.c.delivery_id).where(whatsapp_parts.c.conversation_id.in_(ids))
    sent = db.scalars(parts).all()
    for table, theirs in rows_of(ids):
        db.execute(delete(table).where(theirs))
    db.execute(delete(deliveries).where(deliveries.c.id.in_(sent)))


def forget_visitors(db: Connection, client: Client, visitor_ids: Collection[int]) -> None:
    """All that hangs on their rows in `visitors`, once their conversations are gone."""
    refs = select(visitors.c.ref).where(visitors.c.id.in_(visitor_ids))
    contact = whatsapp_contacts.c
    db.execute(
        delete(whatsapp_contacts).where(contact.client_id == client.id, contact.ref.in_(refs))
    )
    db.execute(delete(events).where(events.c.visitor_id.in_(visitor_ids)))
    lookups = (jobs.c.kind == "enrich_visitor", jobs.c.subject_id.in_(list(map(str, visitor_ids))))
    db.execute(delete(jobs).where(*lookups))


def drop_paused(db: Connection, which: ColumnElement[bool], drop: DropThread) -> int:
    """These chat reviews can still be decided: their rows hold the draft."""
    paused = (which, reviews.c.kind == "chat", reviews.c.thread_id > "")
    found = db.execute(select(reviews.c.id, reviews.c.thread_id).where(*paused)).all()
    for review in found:
        db.execute(update(reviews).where(reviews.c.id == review.id).values(thread_id=None))
        drop(review.thread_id)
    return len(found)

"""A conversation has one lead, which later details and corrections update."""

from collections.abc import Mapping

from sqlalchemy import Connection, delete, insert, select, update

from core import clock, ids
from core.conversations.records import REAL_CHANNELS, Conversation
from core.deliveries.webhooks import queue_webhook
from core.leads.tables import leads
from core.visitors.profiles import load_profile


def store_lead(
    db: Connection, conversation: Conversation, details: Mapping[str, str], score: float
) -> None:
    """Under the conversation's lease, so nobody else writes this lead."""
    its = leads.c.conversation_id == conversation.id
    if known := db.scalar(select(leads.c.details).where(its)):
        db.execute(update(leads).where(its).values(details=known | dict(details)))
    else:
        lead_id = ids.new_id()
        db.execute(
            insert(leads).values(
                id=lead_id,
                client_id=conversation.client_id,
                conversation_id=conversation.id,
                details=details,
                created_at=clock.now(),
            )
        )
        if conversation.channel in REAL_CHANNELS:
            who = ", ".join(details[key] for key in ("name", "company", "email") if key in details)
            profile = load_profile(db, conversation.visitor_id)
            lead = {
                "id": lead_id,
                "conversation_id": conversation.ref,
                **details,
                "score": score,
                "profile": profile,
            }
            payload = {"text": f"New lead: {who}", "lead": lead}
            queue_webhook(db, conversation.client_id, "lead.created", payload, key=lead_id)


def withdraw_lead(db: Connection, conversation: Conversation) -> None:
    db.execute(delete(leads).where(leads.c.conversation_id == conversation.id))

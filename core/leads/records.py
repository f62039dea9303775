"""A conversation has one lead, which later details and corrections update."""

from collections.abc import Mapping
from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import Connection, delete, insert, select, update

from core import clock, ids
from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.conversations.records import REAL_CHANNELS, Channel, Conversation
from core.conversations.tables import conversations
from core.deliveries.webhooks import queue_webhook
from core.leads.tables import leads
from core.services import Services


class Lead(BaseModel):
    id: str
    created_at: datetime
    email: str
    name: str | None = None
    company: str | None = None
    phone: str | None = None
    team_size: str | None = None
    conversation_id: str
    channel: Channel

    def row(self) -> dict[str, str]:
        """For a table or a spreadsheet."""
        details = self.model_dump(exclude={"id", "created_at", "channel"})
        origin = {"api": "visitor", "demo": "simulated"}.get(self.channel, self.channel)
        when = {"time_utc": f"{self.created_at:%Y-%m-%d %H:%M}"}
        return when | {name: value or "" for name, value in details.items()} | {"from": origin}


def store_lead(db: Connection, conversation: Conversation, details: Mapping[str, str]) -> None:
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
            lead = {"id": lead_id, "conversation_id": conversation.ref, **details}
            payload = {"text": f"New lead: {who}", "lead": lead}
            queue_webhook(db, conversation.client_id, "lead.created", payload, key=lead_id)


def withdraw_lead(db: Connection, conversation: Conversation) -> None:
    db.execute(delete(leads).where(leads.c.conversation_id == conversation.id))


def list_leads(
    services: Services,
    actor: Actor,
    slug: str,
    *,
    before: str | None = None,
    limit: int | None = None,
) -> list[Lead]:
    """Newest first."""
    query = select(
        leads.c.id,
        leads.c.created_at,
        leads.c.details,
        conversations.c.ref.label("conversation_id"),
        conversations.c.channel,
    ).join_from(leads, conversations)
    if before:
        query = query.where(leads.c.id < before)
    with services.db.read() as db:
        query = query.where(leads.c.client_id == find_client(db, actor, Right.READ, slug).id)
        rows = db.execute(query.order_by(leads.c.id.desc()).limit(limit)).mappings()
        return [Lead(**row, **row["details"]) for row in rows]

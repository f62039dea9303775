"""The events that a conversation causes. The playground causes none."""

from typing import Literal

from sqlalchemy import Connection, insert

from core import clock
from core.analytics.tables import events
from core.conversations.records import Conversation

_ADD = insert(events)


def record_event(
    db: Connection,
    conversation: Conversation,
    kind: Literal["message", "conversion"],
    detail: str | None = None,
) -> None:
    if conversation.channel != "playground":
        values = {
            "client_id": conversation.client_id,
            "type": kind,
            "detail": detail,
            "visitor_id": conversation.visitor_id,
            "conversation_id": conversation.id,
            "simulated": conversation.channel == "demo",
            "created_at": clock.now(),
        }
        db.execute(_ADD, values)


def record_conversion(
    db: Connection,
    conversation: Conversation,
    how: Literal["demo_request", "email", "site", "order", "booking"],
) -> None:
    record_event(db, conversation, "conversion", how)

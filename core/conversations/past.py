"""What was said before a message, for the turn that answers it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from sqlalchemy import select

from core.conversations.tables import messages, turns
from core.services import Services


@dataclass(frozen=True)
class Exchange:
    message: str
    reply: str
    agent: str | None


class Past(Protocol):
    def exchanges(self, count: int) -> Sequence[Exchange]:
        """The last ones, oldest first."""

    def message(self, message_id: int) -> str: ...


@dataclass(frozen=True)
class StoredPast:
    services: Services
    conversation_id: str
    before: int

    def exchanges(self, count: int) -> Sequence[Exchange]:
        replies = messages.alias("replies")
        query = (
            select(messages.c.text, replies.c.text, turns.c.result)
            .join_from(turns, messages, messages.c.id == turns.c.message_id)
            .join(replies, replies.c.id == turns.c.reply_id)
            .where(messages.c.conversation_id == self.conversation_id, messages.c.id < self.before)
            .order_by(messages.c.id.desc())
            .limit(count)
        )
        with self.services.db.read() as db:
            rows = reversed(db.execute(query).all())
        return [Exchange(message, reply, result.get("agent")) for message, reply, result in rows]

    def message(self, message_id: int) -> str:
        with self.services.db.read() as db:
            return str(db.scalar(select(messages.c.text).where(messages.c.id == message_id)))

"""What was said before a message, for the turn that answers it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from sqlalchemy import Connection, bindparam, select

from core.conversations.tables import messages, turns
from core.services import Services

_LIVE_MESSAGES = 24
_replies = messages.alias("replies")
_EARLIER = (
    select(messages.c.text, _replies.c.text.label("reply"), turns.c.result, turns.c.status)
    .outerjoin_from(messages, turns, turns.c.message_id == messages.c.id)
    .outerjoin(_replies, _replies.c.id == turns.c.reply_id)
    .where(
        messages.c.conversation_id == bindparam("conversation"),
        messages.c.id < bindparam("before"),
        turns.c.id.is_not(None) | messages.c.author.is_not(None),
    )
    .order_by(messages.c.id.desc())
    .limit(bindparam("most"))
)


@dataclass(frozen=True)
class Exchange:
    message: str
    reply: str
    agent: str | None


class Past(Protocol):
    def exchanges(self, count: int) -> Sequence[Exchange]:
        """The last ones, oldest first. Those with an operator who took over come on top."""

    def message(self, message_id: int) -> str: ...


def last_told(db: Connection, conversation_id: str) -> tuple[int, str] | None:
    """The id and text of the latest message to the visitor, from the assistant or a person."""
    query = select(messages.c.id, messages.c.text).where(
        messages.c.conversation_id == conversation_id, messages.c.role != "visitor"
    )
    row = db.execute(query.order_by(messages.c.id.desc()).limit(1)).first()
    return (row.id, row.text) if row else None


@dataclass(frozen=True)
class StoredPast:
    services: Services
    conversation_id: str
    before: int

    def exchanges(self, count: int) -> Sequence[Exchange]:
        given = {"conversation": self.conversation_id, "before": self.before}
        with self.services.db.read() as db:
            rows = db.execute(_EARLIER, given | {"most": count + _LIVE_MESSAGES}).all()
        # An operator's message has no turn, and so no status.
        ordinary = [at for at, row in enumerate(rows) if row.status not in {None, "human"}]
        found: list[Exchange] = []
        for row in reversed(rows[: ordinary[count - 1] + 1] if len(ordinary) >= count else rows):
            if row.status is not None:
                unanswered = [found.pop().message] if found and not found[-1].reply else []
                message = "\n".join([*unanswered, row.text])
                reply = "" if row.status == "human" else row.reply or ""
                found.append(Exchange(message, reply, row.result.get("agent")))
            elif found:
                last = found.pop()
                reply = f"{last.reply}\n\n{row.text}".lstrip()
                found.append(Exchange(last.message, reply, last.agent))
        return [one for one in found if one.reply]

    def message(self, message_id: int) -> str:
        with self.services.db.read() as db:
            return str(db.scalar(select(messages.c.text).where(messages.c.id == message_id)))

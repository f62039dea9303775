"""The question behind a request for a person that only takes up the assistant's offer of one."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from core.conversations.records import Result
from core.conversations.tables import messages, turns
from core.knowledge.hits import Citation


@dataclass(frozen=True)
class OpenQuestion:
    turn_id: str
    text: str
    suggested: list[Citation]


def question_before(db: Connection, conversation_id: str, message_id: int) -> OpenQuestion | None:
    """The visitor's previous message, if the assistant had no answer to it."""
    row = db.execute(
        select(turns.c.id, messages.c.text, turns.c.result)
        .join_from(messages, turns, turns.c.message_id == messages.c.id)
        .where(messages.c.conversation_id == conversation_id, messages.c.id < message_id)
        .order_by(messages.c.id.desc())
        .limit(1)
    ).first()
    result = Result.model_validate(row.result) if row else Result()
    if row is None or result.upshot not in {"suggest", "no_answer"}:
        return None
    return OpenQuestion(row.id, row.text, result.citations)

"""The address at which a visitor wants to be answered. Not every address in a chat is that."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, Select, select

from core import text
from core.config.schema import Config
from core.conversations.tables import conversations, messages
from core.languages import contact_words
from core.visitors.reading import EMAIL, find_email, says

_MESSAGES = 100
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|\n")
_CLAUSE_END = re.compile(r"[,;(]|\s[-–—]\s")
_MAIL = re.compile(r"mail|courriel|surel", re.IGNORECASE)


@dataclass(frozen=True)
class Address:
    email: str | None = None
    refused: bool = False


def _is_own(message: str, email: str, config: Config, *, asked: bool) -> bool:
    sentence = [one for one in _SENTENCE_END.split(message) if email in one.lower()][-1]
    clause = next(one for one in _CLAUSE_END.split(sentence) if email in one.lower())
    sentence, clause = EMAIL.sub(" ", sentence), EMAIL.sub(" ", clause)
    if says(clause, config, "others_address"):
        return False
    if says(clause, config, "own_address"):
        return True
    bare = set(text.words(clause)) <= contact_words()
    return (bare or asked) and not says(sentence, config, "others_address")


def recent_messages(conversation_id: str) -> Select[*tuple[Any, ...]]:
    """Newest first, with those from before an idle spell."""
    this, earlier = conversations, conversations.alias("earlier")
    same = [earlier.c[name] == this.c[name] for name in ("client_id", "ref", "visitor_id")]
    return (
        select(messages.c.role, messages.c.text, this.c.site)
        .where(this.c.id == conversation_id, *same, messages.c.conversation_id == earlier.c.id)
        .order_by(messages.c.id.desc())
        .limit(_MESSAGES)
    )


def read_address(recent: Sequence[Row[*tuple[Any, ...]]], config: Config) -> Address:
    """The visitor's last word on it holds."""
    for place, message in enumerate(recent):
        if message.role != "visitor":
            continue
        if says(message.text, config, "no_mail"):
            return Address(refused=True)
        if email := find_email(message.text):
            before = next((one for one in recent[place:] if one.role != "visitor"), None)
            asked = bool(before and _MAIL.search(before.text))
            if _is_own(message.text, email, config, asked=asked):
                return Address(email)
    return Address()


def load_address(db: Connection, config: Config, conversation_id: str) -> Address:
    return read_address(db.execute(recent_messages(conversation_id)).all(), config)

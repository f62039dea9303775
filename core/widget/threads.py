"""A visitor's own conversation, with nothing in it that is meant for staff."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import Connection, Row, bindparam, select

from core.clients.registry import Client
from core.config.schema import Config
from core.conversations.intake import has_ended, latest_conversation
from core.conversations.records import Conversation, Result, Role
from core.conversations.tables import conversations, messages, turns
from core.errors import NotFoundError
from core.intents.labelling import rate_turn
from core.knowledge.hits import Citation
from core.routing.wording import Voice, without_source
from core.services import Services
from core.visitors.addresses import load_address
from core.widget.visitors import Visitor

Form = Literal["demo", "email"]
Key = tuple[int, str]
"""A client's id and a visitor's ref."""

MESSAGES = 100

_its = conversations.c
_STATES = (
    select(
        *_its["client_id", "ref", "held_by", "review_id"],
        select(messages.c.id)
        .where(messages.c.conversation_id == _its.id)
        .order_by(messages.c.id.desc())
        .limit(1)
        .scalar_subquery()
        .label("last"),
        select(turns.c.id)
        .where(turns.c.status == "queued", turns.c.conversation_id == _its.id)
        .exists()
        .label("typing"),
    )
    .where(
        _its.client_id.in_(bindparam("clients", expanding=True)),
        _its.ref.in_(bindparam("refs", expanding=True)),
    )
    .order_by(_its.number)
)
_SAID = (
    select(*messages.c["id", "role", "text", "created_at"])
    .add_columns(turns.c.id.label("turn_id"), *turns.c["reply_id", "result", "helpful"])
    .join_from(messages, conversations)
    .outerjoin(turns, turns.c.message_id == messages.c.id)
    .where(_its.client_id == bindparam("client"), _its.ref == bindparam("ref"))
    .order_by(messages.c.id.desc())
    .limit(MESSAGES)
)


class Source(BaseModel):
    title: str
    source: str
    link: str


class Said(BaseModel):
    id: int
    role: Role
    text: str
    at: datetime
    citations: list[Source] = []
    pages: list[Source] = []
    """Those that the text suggests, each on a line that begins with its title."""
    rateable: bool = False
    helpful: bool | None = None


class Thread(BaseModel):
    version: str = ""
    """Changes whenever there is something new to show."""
    status: Literal["open", "waiting", "human", "ended"] = "ended"
    typing: bool = False
    form: Form | None = None
    """The form that the conversation calls for now."""
    messages: list[Said] = []


def _states(db: Connection, keys: Collection[Key]) -> dict[Key, Row[*tuple[Any, ...]]]:
    wanted = {"clients": list({key[0] for key in keys}), "refs": [key[1] for key in keys]}
    return {(row.client_id, row.ref): row for row in db.execute(_STATES, wanted)}


def _version(state: Row[*tuple[Any, ...]]) -> str:
    return f"{state.last}.{bool(state.held_by):d}{bool(state.review_id):d}{state.typing:d}"


def thread_versions(services: Services, keys: Collection[Key]) -> dict[Key, str]:
    """One query for all the visitors who wait for news."""
    with services.db.read() as db:
        return {key: _version(state) for key, state in _states(db, keys).items()}


def recent_rows(db: Connection, visitor: Visitor) -> list[Row[*tuple[Any, ...]]]:
    """Oldest first. A visitor's message has its turn's columns."""
    return list(db.execute(_SAID, {"client": visitor.site.client_id, "ref": visitor.ref}))[::-1]


def _without_source_lines(text: str, voice: Voice, citations: Sequence[Citation]) -> str:
    """A passage's own paragraph that begins alike names no citation, and stays."""
    return "\n\n".join(
        part
        for part in text.split("\n\n")
        if without_source(voice, part) or not any(f"“{one.title}”" in part for one in citations)
    )


def _without_page_addresses(text: str, pages: Sequence[Citation]) -> str:
    """The widget makes each page's title the link."""
    for page in pages:
        entry = rf"^(• {re.escape(page.title)}.*)\n[ \t]*{re.escape(page.link)}$"
        text = re.sub(entry, r"\1", text, count=1, flags=re.MULTILINE) if page.link else text
    return text


def _sources(citations: Sequence[Citation]) -> list[Source]:
    named = dict.fromkeys((one.title, one.source, one.link) for one in citations)
    return [Source(title=title, source=source, link=link) for title, source, link in named]


def _reply(said: Said, turn: Row[*tuple[Any, ...]], client: Client, config: Config) -> Said:
    """A line that names a source becomes a citation, and a suggested page's address its link."""
    result = Result.model_validate(turn.result)
    if result.action == "suggest":
        text = _without_page_addresses(said.text, result.citations)
        said.pages = _sources(result.citations)
    else:
        voice = Voice(client.name, config, result.language or config.languages[0])
        text = _without_source_lines(said.text, voice, result.citations)
        # A person who took the source out of a draft did not answer from it.
        if text != said.text or result.action != "escalate":
            said.citations = _sources(result.citations)
    said.text, said.helpful = text, turn.helpful
    said.rateable = said.role == "assistant" and bool(
        said.citations or (result.action not in {None, "escalate"} and result.agent != "demo")
    )
    return said


def usual_form(config: Config) -> Form | None:
    if (form := config.widget.form) == "auto":
        return "demo" if any(one.handler == "demo" for one in config.intents.values()) else "email"
    return None if form == "off" else form


def _form(db: Connection, conversation: Conversation, config: Config) -> Form | None:
    if config.widget.form == "off" or conversation.held_by:
        return None
    if conversation.review_id:
        address = load_address(db, config, conversation.id)
        return None if address.email or address.refused else "email"
    if (task := conversation.memory.task) and task.awaiting == "email":
        specialist = config.specialists.get(task.specialist)
        return "demo" if specialist and specialist.kind == "demo" else None
    return None


def load_thread(db: Connection, visitor: Visitor, client: Client, config: Config) -> Thread:
    # The version is read first: one that is too old only makes the widget ask again.
    state = _states(db, [(client.id, visitor.ref)]).get((client.id, visitor.ref))
    conversation = state and latest_conversation(db, client, visitor.ref)
    if not (state and conversation):
        return Thread()
    thread, rows = Thread(version=_version(state), typing=state.typing), recent_rows(db, visitor)
    # Of the turns that one reply answers, the first is the one that was routed.
    turn_of = {row.reply_id: row for row in reversed(rows) if row.reply_id}
    for row in rows:
        said = Said(id=row.id, role=row.role, text=row.text, at=row.created_at)
        turn = turn_of.get(row.id)
        thread.messages.append(_reply(said, turn, client, config) if turn else said)
    if not has_ended(db, conversation, config.conversation.idle_minutes):
        thread.status = "human" if state.held_by else "waiting" if state.review_id else "open"
        thread.form = _form(db, conversation, config)
    return thread


def read_thread(services: Services, visitor: Visitor) -> Thread:
    with services.db.read() as db:
        client, resolved = visitor.setting(services, db)
        return load_thread(db, visitor, client, resolved.config)


def rate_reply(services: Services, visitor: Visitor, message_id: int, *, helpful: bool) -> None:
    with services.db.read() as db:
        rows = recent_rows(db, visitor)
    turn_id = next((row.turn_id for row in rows if row.reply_id == message_id), None)
    if turn_id is None:
        raise NotFoundError("Your conversation has no such reply.")
    rate_turn(services, visitor.site.actor, turn_id, helpful=helpful)

"""What happens in Signalbox's own conversations. Each call commits with its cause."""

from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, bindparam, func, insert, select, update

from core import clock
from core.analytics.course import Course, Trait, advance
from core.analytics.facts import View, add_conversations, add_views, mark_stale
from core.analytics.keys import day_of, micros, thread_key, visitor_key
from core.analytics.tables import conversation_facts, events
from core.analytics.traffic import UNCOUNTED_CHANNELS
from core.conversations.records import Conversation, Result
from core.storage.schema import Moment
from core.visitors.tables import visitors

How = Literal["demo_request", "email", "order", "booking", "site"]

_fact = conversation_facts.c
_ITS = (
    _fact.client_id == bindparam("client"),
    _fact.thread == bindparam("its_thread"),
    _fact.conversation_id == bindparam("conversation"),
)
_LOG = insert(events)
_CHANGE = update(conversation_facts).where(*_ITS)
_COUNT_MESSAGE = _CHANGE.values(messages=_fact.messages + 1)
_ADD_TRAIT = _CHANGE.values(traits=_fact.traits.bitwise_or(bindparam("trait")))
_CONVERT = _ADD_TRAIT.values(
    converted_at=func.coalesce(_fact.converted_at, bindparam("now", type_=Moment))
)
_COURSE = select(*_fact["language", "intent", "route", "traits"]).where(*_ITS)
_VISITOR_REF = select(visitors.c.ref).where(visitors.c.id == bindparam("id"))


def _its(conversation: Conversation) -> dict[str, Any]:
    return {
        "client": conversation.client_id,
        "its_thread": thread_key(conversation.client_id, conversation.ref),
        "conversation": conversation.id,
    }


def _changed(db: Connection, conversation: Conversation) -> None:
    mark_stale(db, conversation.client_id, "talks", [day_of(conversation.started_at)])


def _log(db: Connection, conversation: Conversation, kind: str, detail: str | None = None) -> None:
    values = {
        "client_id": conversation.client_id,
        "type": kind,
        "detail": detail,
        "visitor_id": conversation.visitor_id,
        "conversation_id": conversation.id,
        "simulated": conversation.channel == "demo",
        "created_at": clock.now(),
    }
    db.execute(_LOG, values)


def record_view(
    db: Connection,
    client_id: int,
    visitor_ref: str,
    *,
    site: str | None = None,
    channel: str = "widget",
) -> None:
    """A visitor saw the chat. It makes no row in `visitors`."""
    if channel not in UNCOUNTED_CHANNELS:
        view = View(micros(clock.now()), visitor_key(client_id, visitor_ref), site or "", channel)
        add_views(db, client_id, [view], simulated=channel == "demo")


def _first_fact(db: Connection, conversation: Conversation) -> dict[str, Any]:
    client_id = conversation.client_id
    visitor_ref = db.execute(_VISITOR_REF, {"id": conversation.visitor_id}).scalar_one()
    return {
        "thread": thread_key(client_id, conversation.ref),
        "conversation_id": conversation.id,
        "visitor": visitor_key(client_id, visitor_ref),
        "started_at": conversation.started_at,
        "site": conversation.site or "",
        "channel": conversation.channel,
        "simulated": conversation.channel == "demo",
        "messages": 1,
        **vars(Course()),
    }


def record_message(db: Connection, conversation: Conversation) -> None:
    if conversation.channel in UNCOUNTED_CHANNELS:
        return
    _log(db, conversation, "message")
    if db.execute(_COUNT_MESSAGE, _its(conversation)).rowcount:
        _changed(db, conversation)
    else:
        add_conversations(db, conversation.client_id, [_first_fact(db, conversation)])


def record_turn(
    db: Connection, conversation: Conversation, result: Result, *, asks_nothing: bool
) -> None:
    its = _its(conversation)
    if row := db.execute(_COURSE, its).first():
        course = Course(*row)
        advanced = advance(course, result, asks_nothing=asks_nothing)
        if advanced != course:
            db.execute(_CHANGE, its | vars(advanced))
            _changed(db, conversation)


def record_takeover(db: Connection, conversation: Conversation) -> None:
    if db.execute(_ADD_TRAIT, _its(conversation) | {"trait": Trait.PERSON.value}).rowcount:
        _changed(db, conversation)


def record_conversion(db: Connection, conversation: Conversation, how: How) -> None:
    """However often a conversation converts, it counts once."""
    if conversation.channel in UNCOUNTED_CHANNELS:
        return
    _log(db, conversation, "conversion", how)
    trait = Trait.TRANSACTED.value if how in {"order", "booking"} else 0
    db.execute(_CONVERT, _its(conversation) | {"trait": trait, "now": clock.now()})
    _changed(db, conversation)


def converted(conversation_id: ColumnElement[str]) -> ColumnElement[bool]:
    """The condition that a stored conversation has a conversion."""
    theirs = select(events.c.id).where(events.c.conversation_id == conversation_id)
    return theirs.where(events.c.type == "conversion").exists()

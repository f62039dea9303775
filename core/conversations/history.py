"""Reading conversations and turns."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import Row, bindparam, exists, select

from core import limits
from core.accounts.access import Actor, Right
from core.agents.state import Move
from core.analytics.tables import events
from core.clients.registry import find_client
from core.clients.tables import clients
from core.config import cascade
from core.conversations.intake import find_conversation, has_ended
from core.conversations.records import Channel, Message, Turn
from core.conversations.tables import conversations, messages, turns
from core.errors import NotFoundError
from core.services import Services
from core.signals.detector import interest_score
from core.visitors.profiles import Profile, load_profile
from core.visitors.tables import visitors

_asked, _replied = messages.alias("asked"), messages.alias("replied")
_TURNS = (
    select(
        turns.c.result,
        turns.c.id.label("turn_id"),
        clients.c.slug.label("client"),
        conversations.c.ref.label("conversation_id"),
        conversations.c.channel,
        turns.c.status,
        _asked.c.text,
        _replied.c.text.label("reply"),
        turns.c.review_id,
        turns.c.trace_id,
        turns.c.helpful,
        turns.c.duration_ms,
        turns.c.created_at,
    )
    .join_from(turns, clients, clients.c.id == turns.c.client_id)
    .join(conversations, conversations.c.id == turns.c.conversation_id)
    .join(_asked, _asked.c.id == turns.c.message_id)
    .outerjoin(_replied, _replied.c.id == turns.c.reply_id)
)
_TURN = _TURNS.where(turns.c.id == bindparam("id"))


class Transcript(BaseModel):
    """All that was said under one conversation_id, and the state of its latest conversation."""

    conversation_id: str
    status: Literal["open", "waiting", "ended"]
    review_id: str | None
    visitor_id: str
    site: str | None
    channel: Channel
    interest_score: float
    signals: list[str]
    profile: Profile
    routing_history: list[Move]
    messages: list[Message]


class Summary(BaseModel):
    conversation_id: str
    channel: Channel
    started_at: datetime
    opening: str
    waiting: bool
    converted: bool
    profile: Profile


def _turn(row: Row[*tuple[Any, ...]]) -> Turn:
    columns = row._asdict()
    return Turn.model_validate(columns.pop("result") | columns)


def load_turn(services: Services, turn_id: str) -> Turn:
    with services.db.read() as db:
        return _turn(db.execute(_TURN, {"id": turn_id}).one())


def get_turn(services: Services, actor: Actor, turn_id: str) -> Turn:
    turn_id = limits.check_text(turn_id, "The turn's id", limits.NAME_CHARS)
    with services.db.read() as db:
        query = _TURN.where(actor.scope(Right.READ, turns.c.client_id))
        if row := db.execute(query, {"id": turn_id}).first():
            return _turn(row)
    raise NotFoundError(f"There is no turn {turn_id}.")


def recent_turns(services: Services, actor: Actor, slug: str | None, limit: int) -> list[Turn]:
    """Those with a trace of their own, newest first."""
    query = _TURNS.where(
        actor.scope(Right.READ, turns.c.client_id), turns.c.duration_ms.is_not(None)
    )
    with services.db.read() as db:
        if slug is not None:
            query = query.where(turns.c.client_id == find_client(db, actor, Right.READ, slug).id)
        return [_turn(row) for row in db.execute(query.order_by(turns.c.id.desc()).limit(limit))]


def turns_by_message(services: Services, actor: Actor, slug: str, ref: str) -> dict[int, Turn]:
    """A conversation's turns, by the id of the visitor's message."""
    with services.db.read() as db:
        client = find_client(db, actor, Right.READ, slug)
        query = _TURNS.add_columns(turns.c.message_id).where(
            conversations.c.client_id == client.id,
            conversations.c.ref == ref,
            _asked.c.conversation_id == conversations.c.id,
        )
        return {row.message_id: _turn(row) for row in db.execute(query)}


def read_transcript(services: Services, actor: Actor, slug: str, ref: str) -> Transcript:
    ref = limits.check_text(ref, "conversation_id", limits.NAME_CHARS)
    with services.db.read() as db:
        client = find_client(db, actor, Right.READ, slug)
        latest = find_conversation(db, client, ref)
        config = cascade.resolve(services, db, cascade.Scope(client.id, latest.site)).config
        said = (
            select(messages.c.id, messages.c.role, messages.c.text, messages.c.created_at)
            .join(conversations)
            .where(conversations.c.client_id == client.id, conversations.c.ref == ref)
            .order_by(messages.c.id)
        )
        ended = has_ended(db, latest, config.conversation.idle_minutes)
        visitor = select(visitors.c.ref).where(visitors.c.id == latest.visitor_id)
        results = (
            select(turns.c.result)
            .join_from(turns, messages, messages.c.id == turns.c.message_id)
            .where(messages.c.conversation_id == latest.id)
            .order_by(messages.c.id)
        )
        return Transcript(
            conversation_id=ref,
            status="waiting" if latest.review_id else "ended" if ended else "open",
            review_id=latest.review_id,
            visitor_id=db.execute(visitor).scalar_one(),
            site=latest.site,
            channel=latest.channel,
            interest_score=interest_score(latest.memory.signals, config),
            signals=latest.memory.signals,
            profile=load_profile(db, latest.visitor_id),
            routing_history=[m for r in db.scalars(results) for m in r.get("routing_history", [])],
            messages=[Message(**row) for row in db.execute(said).mappings()],
        )


def recent_conversations(
    services: Services, actor: Actor, slug: str, *, converted_only: bool, limit: int
) -> list[Summary]:
    first = select(messages.c.text).where(messages.c.conversation_id == conversations.c.id)
    converted = exists().where(
        events.c.conversation_id == conversations.c.id, events.c.type == "conversion"
    )
    query = select(
        conversations.c.ref.label("conversation_id"),
        conversations.c.channel,
        conversations.c.started_at,
        first.order_by(messages.c.id).limit(1).scalar_subquery().label("opening"),
        conversations.c.review_id.is_not(None).label("waiting"),
        converted.label("converted"),
        visitors.c.profile,
    ).join_from(conversations, visitors)
    if converted_only:
        query = query.where(converted)
    with services.db.read() as db:
        client = find_client(db, actor, Right.READ, slug)
        query = query.where(conversations.c.client_id == client.id)
        rows = db.execute(query.order_by(conversations.c.id.desc()).limit(limit))
        return [Summary(**row) for row in rows.mappings()]

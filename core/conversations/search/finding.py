"""Searching an actor's conversations, and exporting what is found."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import Connection, func, select

from core import csv_files
from core.accounts.access import Actor
from core.clients.tables import clients
from core.conversations.records import Channel, Message, Role
from core.conversations.search import indexing, words
from core.conversations.search.filters import Filters, Outcome, conditions, in_scope, outcomes_of
from core.conversations.search.words import Span, Term
from core.conversations.tables import conversation_facets, conversations, messages
from core.errors import InvalidError
from core.services import Services
from core.visitors.facts import Profile
from core.visitors.tables import visitors

EXPORTED_CONVERSATIONS = 10_000
_AT_ONCE = 500
_SNIPPET_CHARS, _LEAD_IN_CHARS = 160, 30
_conversation = conversations.c
_DETAILS = ("name", "email", "company")


class Snippet(BaseModel):
    message_id: int
    role: Role
    text: str
    marks: list[Span]
    """Where the matches start and end in `text`, counted in code points."""


class Hit(BaseModel):
    id: str
    client: str
    conversation_id: str
    channel: Channel
    started_at: datetime
    visitor_id: str
    profile: Profile
    held_by: str | None
    outcomes: list[Outcome]
    messages: int
    snippet: Snippet
    """From the message that matches most of the text, or else from the first."""


@dataclass(frozen=True)
class Found:
    hits: list[Hit]
    total: int
    """From this page on."""
    next: str | None
    unindexed: int
    """Messages that the index has yet to reach, as after an upgrade."""


def _snippet(said: Sequence[Message], terms: Sequence[Term]) -> Snippet:
    best = max(said, key=lambda one: len(words.matches(one.text, terms)))
    text, marks = best.text, words.marks(best.text, terms)
    start = 0
    if marks and marks[0][0] > _LEAD_IN_CHARS:
        start = marks[0][0] - _LEAD_IN_CHARS
        start = text.find(" ", start, marks[0][0]) + 1 or start
    end, cut = start + _SNIPPET_CHARS, "…" if start else ""
    shift = len(cut) - start
    return Snippet(
        message_id=best.id,
        role=best.role,
        text=cut + text[start:end] + ("…" if len(text) > end else ""),
        marks=[(a + shift, min(b, end) + shift) for a, b in marks if a < end],
    )


def _load(
    db: Connection, ids: list[str], terms: Sequence[Term]
) -> Iterator[tuple[Hit, list[Message]]]:
    said = defaultdict(list)
    theirs = select(messages).where(messages.c.conversation_id.in_(ids)).order_by(messages.c.id)
    for message in db.execute(theirs).mappings():
        said[message["conversation_id"]].append(Message(**message))
    outcomes = outcomes_of(db, ids)
    query = (
        select(
            *_conversation["id", "channel", "started_at", "held_by"],
            _conversation.ref.label("conversation_id"),
            clients.c.slug.label("client"),
            visitors.c.ref.label("visitor_id"),
            visitors.c.profile,
        )
        .join_from(conversations, clients)
        .join(visitors, visitors.c.id == _conversation.visitor_id)
        .where(_conversation.id.in_(ids))
        .order_by(_conversation.id.desc())
    )
    for row in db.execute(query).mappings().all():
        its = said[row["id"]]
        snippet = _snippet(its, terms)
        yield Hit(**row, outcomes=outcomes[row["id"]], messages=len(its), snippet=snippet), its


def _matching(
    db: Connection, actor: Actor, filters: Filters, cursor: str | None, limit: int
) -> tuple[list[str], int]:
    """The first ids, and the number of all."""
    wanted = conditions(db, actor, filters)
    if cursor:
        wanted.append(_conversation.id < cursor)
    query = select(_conversation.id, func.count().over()).where(*wanted)
    rows = db.execute(query.order_by(_conversation.id.desc()).limit(limit)).all()
    return [row[0] for row in rows], rows[0][1] if rows else 0


def search(
    services: Services, actor: Actor, filters: Filters, cursor: str | None = None, limit: int = 25
) -> Found:
    """Newest first. `cursor` is the `next` of the page before."""
    if cursor and not re.fullmatch("[0-9a-f]{32}", cursor):
        raise InvalidError("The cursor is not from a search. Start from the first page.")
    indexing.catch_up(services)
    with services.db.read() as db:
        ids, total = _matching(db, actor, filters, cursor, limit)
        hits = [hit for hit, _ in _load(db, ids, words.read_query(filters.text))]
        theirs = in_scope(db, actor, filters.client, messages.c.client_id)
        behind = db.execute(select(func.count()).where(indexing.NEW_MESSAGES, theirs)).scalar_one()
    return Found(hits, total, ids[-1] if total > len(ids) else None, behind)


def known_values(
    services: Services, actor: Actor, kind: Literal["intent", "agent"], slug: str = ""
) -> list[str]:
    """Those that some conversation has."""
    facet = conversation_facets.c
    query = select(facet.value).distinct().where(facet.kind == kind).order_by(facet.value)
    with services.db.read() as db:
        return list(db.scalars(query.where(in_scope(db, actor, slug, facet.client_id))))


def _rows(hit: Hit, said: Sequence[Message]) -> Iterator[list[str]]:
    origin = {"api": "visitor", "demo": "simulated"}.get(hit.channel, hit.channel)
    details = [hit.profile[field].value if field in hit.profile else "" for field in _DETAILS]
    about = [hit.visitor_id, *details, " ".join(hit.outcomes), origin]
    for one in said:
        when = f"{one.created_at:%Y-%m-%d %H:%M:%S}"
        yield [hit.client, hit.conversation_id, when, one.role, one.author or "", one.text, *about]


def export(services: Services, actor: Actor, filters: Filters) -> bytes:
    """CSV, with a row for every message of the conversations that match."""
    header = ["client", "conversation_id", "time_utc", "role", "author", "text", "visitor_id"]
    rows = [[*header, *_DETAILS, "outcomes", "from"]]
    indexing.catch_up(services)
    with services.db.read() as db:
        ids, total = _matching(db, actor, filters, None, EXPORTED_CONVERSATIONS)
        if total > EXPORTED_CONVERSATIONS:
            raise InvalidError(
                f"{total:,} conversations match; an export holds {EXPORTED_CONVERSATIONS:,}. "
                "Narrow the search, as by days."
            )
        for at in range(0, len(ids), _AT_ONCE):
            for hit, said in _load(db, ids[at : at + _AT_ONCE], []):
                rows += _rows(hit, said)
    return csv_files.write(rows)

"""What a search may ask for, and the conditions on conversations that it becomes."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection, false, select

from core import limits
from core.accounts.access import Actor, Right
from core.analytics.events import converted
from core.clients.registry import find_client
from core.config.schema import timezones
from core.conversations.records import Channel
from core.conversations.search import full_text
from core.conversations.search.words import read_query, words_of
from core.conversations.tables import conversation_facets, conversations, messages, takeovers
from core.errors import InvalidError
from core.visitors.tables import visitors

Outcome = Literal[
    "answered",
    "suggested",
    "unanswered",
    "clarified",
    "refused",
    "demo_proposed",
    "escalated",
    "waiting",
    "taken_over",
    "held",
    "converted",
]
_ACTIONS: dict[Outcome, str] = {
    "answered": "answer",
    "suggested": "suggest",
    "unanswered": "no_answer",
    "clarified": "clarify",
    "refused": "refuse",
    "demo_proposed": "propose_demo",
    "escalated": "escalate",
}
FIRST_DAY, LAST_DAY = date(2000, 1, 1), date(2999, 12, 31)
_conversation, _facet = conversations.c, conversation_facets.c


class Filters(BaseModel, frozen=True):
    """A conversation must meet all that are given. A blank one is not given."""

    client: str = ""
    text: str = ""
    visitor: str = ""
    intent: str = ""
    agent: str = ""
    outcome: Outcome | None = None
    channel: Channel | None = None
    since: date | None = None
    until: date | None = None
    """Both are days on which it may have begun, in `timezone`."""
    timezone: str = "UTC"

    @property
    def narrows(self) -> bool:
        """It asks for less than all of a client's conversations."""
        return bool(self.model_dump(exclude_defaults=True, exclude={"client", "timezone"}))


def _with_facet(kind: str, value: str) -> ColumnElement[bool]:
    theirs = select(_facet.conversation_id).where(_facet.kind == kind, _facet.value == value)
    return _conversation.id.in_(theirs)


OUTCOMES: dict[Outcome, ColumnElement[bool]] = {
    **{outcome: _with_facet("action", action) for outcome, action in _ACTIONS.items()},
    "waiting": _conversation.review_id.is_not(None),
    "taken_over": _conversation.id.in_(select(takeovers.c.conversation_id)),
    "held": _conversation.held_by.is_not(None),
    "converted": converted(_conversation.id),
}


def outcomes_of(db: Connection, conversation_ids: list[str]) -> dict[str, list[Outcome]]:
    theirs = select(conversation_facets).where(_facet.conversation_id.in_(conversation_ids))
    actions = {(r.conversation_id, r.value) for r in db.execute(theirs) if r.kind == "action"}
    others = [test.label(name) for name, test in OUTCOMES.items() if name not in _ACTIONS]
    query = select(_conversation.id, *others).where(_conversation.id.in_(conversation_ids))
    return {
        row["id"]: [
            name for name in OUTCOMES if row.get(name) or (row["id"], _ACTIONS.get(name)) in actions
        ]
        for row in db.execute(query).mappings()
    }


def _given(value: str, what: str) -> str:
    return value.strip() and limits.check_text(value, what, limits.NAME_CHARS)


def _by_text(db: Connection, text: str) -> Iterator[ColumnElement[bool]]:
    if not (terms := read_query(text)):
        yield false()
    for term in terms:
        said = messages.c.id.in_(full_text.messages_with(db, term))
        yield _conversation.id.in_(select(messages.c.conversation_id).where(said))


def _by_visitor(who: str) -> ColumnElement[bool]:
    terms = [" ".join(words) for part in who.split() if (words := words_of(part))]
    known = [visitors.c.words.contains(f" {term}") for term in terms] or [visitors.c.ref == who]
    return _conversation.visitor_id.in_(select(visitors.c.id).where(*known)) | (
        _conversation.ref == who
    )


def _by_day(filters: Filters) -> Iterator[ColumnElement[bool]]:
    if filters.timezone not in timezones():
        raise InvalidError("timezone is not a time zone. Use a name such as Europe/Paris or UTC.")
    since, until, zone = filters.since, filters.until, ZoneInfo(filters.timezone)
    if not FIRST_DAY <= (since or FIRST_DAY) <= (until or LAST_DAY) <= LAST_DAY:
        raise InvalidError(
            f"The days must lie between {FIRST_DAY.year} and {LAST_DAY.year}, "
            "and the first cannot be after the last."
        )
    if since:
        yield _conversation.started_at >= datetime.combine(since, time(), zone)
    if until:
        yield _conversation.started_at < datetime.combine(until + timedelta(days=1), time(), zone)


def in_scope(
    db: Connection, actor: Actor, slug: str, client_id: ColumnElement[int]
) -> ColumnElement[bool]:
    if slug:
        return client_id == find_client(db, actor, Right.READ, slug).id
    return actor.scope(Right.READ, client_id)


def conditions(db: Connection, actor: Actor, filters: Filters) -> list[ColumnElement[bool]]:
    found = [in_scope(db, actor, filters.client, _conversation.client_id), *_by_day(filters)]
    if text := _given(filters.text, "The search"):
        found += _by_text(db, text)
    if who := _given(filters.visitor, "The visitor"):
        found.append(_by_visitor(who))
    if intent := _given(filters.intent, "The intent"):
        found.append(_with_facet("intent", intent))
    if agent := _given(filters.agent, "The agent"):
        found.append(_with_facet("agent", agent))
    if filters.outcome:
        found.append(OUTCOMES[filters.outcome])
    if filters.channel:
        found.append(_conversation.channel == filters.channel)
    return found

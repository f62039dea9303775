"""Keeping the index up to date. The worker does it each second, and a search before it reads."""

import time
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from core.conversations.records import stored_upshot
from core.conversations.search import full_text
from core.conversations.search.words import words_of
from core.conversations.tables import conversation_facets, messages, turns
from core.services import Services
from core.storage.database import lock
from core.visitors.tables import visitors

# Small, since turns wait for SQLite's one writer meanwhile.
_BATCH = 100
_IDENTIFYING = ("name", "email", "company", "phone")
NEW_MESSAGES = messages.c.searchable.is_(None)
_NEW_VISITORS = visitors.c.words.is_(None)
_BEHIND = select(exists().where(NEW_MESSAGES) | exists().where(_NEW_VISITORS))
_SET_WORDS = update(visitors).where(visitors.c.id == bindparam("visitor"))


def _facets(result: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    kinds = {"intent": "intent", "agent": "agent", "specialist": "agent"}
    yield from ((kind, result[field]) for field, kind in kinds.items() if result.get(field))
    if upshot := stored_upshot(result):
        yield "action", upshot


def _index_facets(db: Connection, conversation_ids: Collection[str]) -> None:
    """A turn's result commits with a message, so a new message is the only sign needed."""
    results = (
        select(turns.c.conversation_id, turns.c.client_id, turns.c.result)
        .join_from(messages, turns, turns.c.message_id == messages.c.id)
        .where(messages.c.conversation_id.in_(conversation_ids))
    )
    found = {
        (row.conversation_id, kind, value, row.client_id)
        for row in db.execute(results)
        for kind, value in _facets(row.result)
    }
    theirs = conversation_facets.c.conversation_id.in_(conversation_ids)
    db.execute(delete(conversation_facets).where(theirs))
    if found:
        names = conversation_facets.c.keys()
        db.execute(insert(conversation_facets), [dict(zip(names, f, strict=True)) for f in found])


def _index_messages(db: Connection) -> int:
    """Newest first, so that today's are found while an upgrade's backlog is worked off."""
    query = select(*messages.c["id", "conversation_id", "text"]).where(NEW_MESSAGES)
    batch = query.order_by(messages.c.id.desc()).limit(_BATCH)
    if rows := db.execute(batch.with_for_update(key_share=True, skip_locked=True)).all():
        # FTS5 starts a new segment whenever a row's id is lower than the last.
        full_text.put(db, {row.id: words_of(row.text) for row in reversed(rows)})
        _index_facets(db, {row.conversation_id for row in rows})
        done = messages.c.id.in_([row.id for row in rows])
        db.execute(update(messages).where(done).values(searchable=True))
    return len(rows)


def _index_visitors(db: Connection) -> int:
    def words(ref: str, profile: Mapping[str, Any]) -> str:
        known = [ref, *(profile[field]["value"] for field in _IDENTIFYING if field in profile)]
        return "".join(f" {word}" for value in known for word in words_of(value))

    query = select(*visitors.c["id", "ref", "profile"]).where(_NEW_VISITORS)
    batch = query.order_by(visitors.c.id.desc()).limit(_BATCH)
    if rows := db.execute(batch.with_for_update(key_share=True, skip_locked=True)).all():
        db.execute(_SET_WORDS, [{"visitor": r.id, "words": words(r.ref, r.profile)} for r in rows])
    return len(rows)


def catch_up(services: Services, seconds: float = 0.25) -> None:
    """At least one batch, if there is any, and more until the time is used."""
    with services.db.read() as db:
        behind = db.scalar(_BEHIND)
    deadline = time.monotonic() + seconds
    while behind:
        with services.db.write() as db:
            lock(db, "search")
            most = max(_index_messages(db), _index_visitors(db))
        behind = most == _BATCH and time.monotonic() < deadline
        if behind:
            time.sleep(0.001)  # Lets a waiting turn have the writer's lock.

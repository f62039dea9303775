"""Other visitors' turns quote examples and entries: as nearest examples, citations and prompts."""

import json
import re
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Text, cast, or_, select, update

from core.clients.registry import Client
from core.conversations.search import full_text
from core.conversations.tables import messages, turns
from core.deliveries.tables import deliveries
from core.privacy.deleting import ERASED, DropThread, drop_paused
from core.reviews.tables import reviews
from core.services import Services
from core.storage.database import lock
from core.tracing.tables import spans

_QUOTING: dict[Column[Any], tuple[Column[Any], ...]] = {
    turns.c.id: (turns.c.result, turns.c.inputs),
    messages.c.id: (messages.c.text,),
    reviews.c.id: (reviews.c.details, reviews.c.draft),
    deliveries.c.id: (deliveries.c.payload,),
    spans.c.row: (spans.c.input, spans.c.output),
}
_QUOTED_CHARS = 160
# A shorter text, such as "pricing", is also part of what others said and of intents' names.
_DISTINCTIVE_CHARS = 16
_QUOTES = {"text", "title", "question"}
_AT_ONCE = 200


def _without(value: Any, texts: Collection[str], key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _without(inner, texts, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_without(inner, texts, key) for inner in value]
    if isinstance(value, str):
        for said in texts:
            if len(said) >= _DISTINCTIVE_CHARS or (value == said and key in _QUOTES):
                value = value.replace(said, ERASED)
            value = value.replace(json.dumps(said, ensure_ascii=False), f'"{ERASED}"')
    return value


def _may_hold(columns: Collection[Column[Any]], texts: Collection[str]) -> ColumnElement[bool]:
    """By a stretch of each text that JSON writes as it is."""
    plain = {
        max(re.findall(r"[A-Za-z0-9 ]+", said[:_QUOTED_CHARS]), key=len, default="")
        for said in texts
    }
    return or_(*(cast(column, Text).contains(part) for column in columns for part in plain))


def _rewrite(
    db: Connection, key: Column[Any], row_ids: Sequence[Any], texts: Sequence[str]
) -> list[Any]:
    """Gives the rows that changed."""
    columns, changed = _QUOTING[key], []
    rows = db.execute(select(key, *columns).where(key.in_(row_ids)).with_for_update())
    for row_id, *before in rows.all():
        if (after := _without(before, texts)) != before:
            values = dict(zip(columns, after, strict=True))
            db.execute(update(key.table).where(key == row_id).values(values))
            changed.append(row_id)
    return changed


def _reindex(db: Connection, message_ids: Sequence[int]) -> None:
    these = messages.c.id.in_(message_ids)
    db.execute(update(messages).where(these).values(searchable=None))
    full_text.remove(db, select(messages.c.id).where(these))


def remove_echoes(
    services: Services, client: Client, copied: Collection[str], drop: DropThread
) -> None:
    """What other people wrote themselves is never changed."""
    if not copied:
        return
    texts = sorted({*copied, *(said[:_QUOTED_CHARS] for said in copied)}, key=len, reverse=True)
    for key, columns in _QUOTING.items():
        query = select(key).where(key.table.c.client_id == client.id, _may_hold(columns, texts))
        if key.table is messages:
            query = query.where(messages.c.role == "assistant")
        with services.db.read() as db:
            found = db.scalars(query).all()
        for start in range(0, len(found), _AT_ONCE):
            with services.db.write() as db:
                lock(db, "search")
                changed = _rewrite(db, key, found[start : start + _AT_ONCE], texts)
                if key.table is messages:
                    _reindex(db, changed)
                elif key.table is turns:
                    # A paused turn's state quotes the same. Its review needs no checkpoint.
                    drop_paused(db, reviews.c.turn_id.in_(changed), drop)

"""Answers of outside sources, kept for a day and for the client that asked."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import delete, insert, select

from core import clock, ids
from core.services import Services
from core.sources.records import Document
from core.sources.tables import source_cache
from core.sources.terms import query_key
from core.sources.web import WebSource
from core.storage.database import lock

_KEPT = timedelta(hours=24)
_entry = source_cache.c


def _key(source: WebSource, query: str) -> str:
    return ids.digest(f"{source.name} {source.url} {query_key(query)}")


def recall(
    services: Services, client_id: int, source: WebSource, query: str
) -> tuple[str, list[Document]] | None:
    """The query as it was first asked, and what it found."""
    wanted = select(_entry.query, _entry.documents).where(
        _entry.client_id == client_id,
        _entry.key == _key(source, query),
        _entry.created_at > clock.now() - _KEPT,
    )
    with services.db.read() as db:
        row = db.execute(wanted).first()
    return None if row is None else (row.query, [Document(**one) for one in row.documents])


def remember(
    services: Services, client_id: int, source: WebSource, query: str, found: Sequence[Document]
) -> None:
    key, now = _key(source, query), clock.now()
    documents = [document.model_dump() for document in found]
    with services.db.write() as db:
        lock(db, "source-cache")
        replaced = (_entry.client_id == client_id) & (_entry.key == key)
        db.execute(delete(source_cache).where(replaced | (_entry.created_at <= now - _KEPT)))
        db.execute(
            insert(source_cache).values(
                client_id=client_id, key=key, query=query, documents=documents, created_at=now
            )
        )

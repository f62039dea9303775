"""A client's documents. Each is replaced or deleted whole, by its name."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, delete, func, insert, select

from core import clock, ids, limits
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import Client, find_client, get_client
from core.errors import NotFoundError
from core.knowledge.entries import Entry, changing, embed_entries, outdate_index, store_entries
from core.knowledge.reading.chunks import cut
from core.knowledge.reading.files import read_page
from core.knowledge.tables import documents, faq_entries
from core.progress import Progress
from core.services import Services
from core.text import counted

_document = documents.c


@dataclass(frozen=True)
class Document:
    id: str
    name: str
    chunks: int
    imported_by: str
    imported_at: datetime


@dataclass(frozen=True)
class ImportedDocument:
    name: str
    chunks: int
    replaced: bool

    def describe(self) -> str:
        verb = "Replaced" if self.replaced else "Added"
        return f"{verb} {self.name}: {counted(self.chunks, 'chunk')}."


def document_id(client: Client, name: str) -> str:
    return ids.digest(f"{client.id}/{name}")[:16]


def _drop(db: Connection, stored_id: str) -> bool:
    db.execute(delete(faq_entries).where(faq_entries.c.document_id == stored_id))
    return bool(db.execute(delete(documents).where(_document.id == stored_id)).rowcount)


def import_document(
    services: Services,
    actor: Actor,
    slug: str,
    path: Path,
    name: str,
    progress: Progress | None = None,
) -> ImportedDocument:
    client = get_client(services, actor, Right.TUNE, slug)
    name = limits.check_text(name, "The file's name", limits.NAME_CHARS)
    stored_id = document_id(client, name)
    chunks = [
        Entry(
            id=f"{stored_id}-{number}",
            question=chunk.heading,
            answer=chunk.text,
            source=f"{name}, page {chunk.page}" if chunk.page else name,
            document_id=stored_id,
        )
        for number, chunk in enumerate(cut(read_page(path, name), name), 1)
    ]
    embedded = embed_entries(services, client.encoder, chunks, progress)
    with changing(services, client) as db:
        done = ImportedDocument(name, len(chunks), replaced=_drop(db, stored_id))
        db.execute(
            insert(documents).values(
                id=stored_id,
                client_id=client.id,
                name=name,
                imported_by=actor.name,
                imported_at=clock.now(),
            )
        )
        store_entries(db, client, embedded)
        audit.record(db, actor, "Imported document", done.describe(), client.id)
    return done


def find_document(db: Connection, client: Client, name: str) -> str:
    """Its id."""
    stored_id = document_id(client, name)
    if not db.scalar(select(_document.id).where(_document.id == stored_id)):
        raise NotFoundError(f"{client.slug} has no document {name!r}.")
    return stored_id


def list_documents(services: Services, actor: Actor, slug: str) -> list[Document]:
    chunks = select(func.count()).where(faq_entries.c.document_id == _document.id).scalar_subquery()
    query = select(
        _document.id, _document.name, chunks, _document.imported_by, _document.imported_at
    ).order_by(_document.name)
    with services.db.read() as db:
        client = find_client(db, actor, Right.TUNE, slug)
        return [Document(*row) for row in db.execute(query.where(_document.client_id == client.id))]


def delete_document(services: Services, actor: Actor, slug: str, name: str) -> None:
    client = get_client(services, actor, Right.TUNE, slug)
    with changing(services, client) as db:
        _drop(db, find_document(db, client, name))
        outdate_index(db, client)
        audit.record(db, actor, "Deleted document", name, client.id)

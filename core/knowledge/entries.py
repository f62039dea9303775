"""Importing a client's FAQ."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from core import ids, limits
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import Client, find_client, get_client
from core.clients.tables import clients
from core.errors import ConflictError, InvalidError
from core.knowledge.tables import faq_entries
from core.models.vectors import Progress, to_bytes
from core.services import Services
from core.storage.database import lock
from core.table_files import read_table
from core.text import caseless

_entry = faq_entries.c
ENTRY_COLUMNS = (
    _entry.ref.label("id"),
    _entry.question,
    _entry.also_asked,
    _entry.answer,
    _entry.source,
    _entry.link,
)


class Entry(BaseModel, frozen=True, extra="forbid"):
    id: str
    question: str
    also_asked: tuple[str, ...] = ()
    answer: str
    source: str = ""
    link: str = ""

    @property
    def searched_texts(self) -> list[str]:
        return [self.question, f"{self.question} {self.answer}", *self.also_asked]


@dataclass(frozen=True)
class Imported:
    added: int
    updated: int
    entries: int


def _phrasings(cell: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in cell.splitlines() if line.strip())


def read_entries(files: Sequence[Path]) -> list[Entry]:
    found: dict[str, tuple[str, Entry]] = {}
    for path in files:
        for row in read_table(path, ["question", "answer"], ["id", "also_asked", "source", "link"]):
            question = row.text("question", limits.MESSAGE_CHARS)
            own_id = row.optional("id", limits.NAME_CHARS)
            entry = Entry(
                id=own_id or ids.digest(caseless(question))[:12],
                question=question,
                also_asked=_phrasings(row.optional("also_asked", limits.MESSAGE_CHARS)),
                answer=row.text("answer", limits.REPLY_CHARS),
                source=row.optional("source", limits.NAME_CHARS),
                link=row.optional("link", limits.MESSAGE_CHARS),
            )
            where, first = found.setdefault(entry.id, (row.where, entry))
            if first != entry:
                raise InvalidError(
                    f"{row.where} has the same {'id' if own_id else 'question'} as {where}, "
                    "but other content. Remove one, or give each its own id."
                )
    return [entry for _, entry in found.values()]


def embed_entries(
    services: Services, encoder: str, entries: Sequence[Entry], progress: Progress | None = None
) -> list[tuple[Entry, bytes]]:
    if not entries:
        return []
    texts = [text for entry in entries for text in entry.searched_texts]
    rows = iter(services.encoder(encoder).embed_all(texts, progress))
    return [(e, b"".join(to_bytes(next(rows)) for _ in e.searched_texts)) for e in entries]


def store_entries(
    db: Connection,
    client: Client,
    embedded: Sequence[tuple[Entry, bytes]],
    *,
    replace: bool = False,
) -> Imported:
    db.execute(
        update(clients)
        .where(clients.c.id == client.id)
        .values(knowledge_version=clients.c.knowledge_version + 1)
    )
    mine = _entry.client_id == client.id
    if replace:
        db.execute(delete(faq_entries).where(mine))
    stored = {
        row["id"]: Entry(**row) for row in db.execute(select(*ENTRY_COLUMNS).where(mine)).mappings()
    }
    rows = [
        entry.model_dump(exclude={"id"})
        | {"client_id": client.id, "ref": entry.id, "encoder": client.encoder, "vectors": vector}
        for entry, vector in embedded
        if stored.get(entry.id) != entry
    ]
    changed = [{"old": row["ref"]} for row in rows if row["ref"] in stored]
    if changed:
        db.execute(delete(faq_entries).where(mine, _entry.ref == bindparam("old")), changed)
    if rows:
        db.execute(insert(faq_entries), rows)
    added = len(rows) - len(changed)
    return Imported(added, len(changed), len(stored) + added)


def import_entries(
    services: Services,
    actor: Actor,
    slug: str,
    entries: Sequence[Entry],
    *,
    replace: bool = False,
    progress: Progress | None = None,
) -> Imported:
    """An entry with a stored id updates that entry, so importing twice makes no duplicates."""
    before = get_client(services, actor, Right.TUNE, slug)
    embedded = embed_entries(services, before.encoder, entries, progress)
    with services.db.write() as db:
        lock(db, f"intents/{before.id}")
        client = find_client(db, actor, Right.TUNE, slug)
        if client.encoder != before.encoder:
            raise ConflictError("The client's encoder changed meanwhile. Import the file again.")
        result = store_entries(db, client, embedded, replace=replace)
        detail = f"{result.added} added, {result.updated} updated"
        audit.record(db, actor, "Replaced FAQ" if replace else "Imported FAQ", detail, client.id)
    return result

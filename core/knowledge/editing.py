"""Reading, adding, changing and deleting entries and chunks one by one."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, func, select

from core import limits
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import Client, find_client, get_client
from core.errors import ConflictError, NotFoundError
from core.knowledge import entries
from core.knowledge.documents import find_document
from core.knowledge.entries import ENTRY_COLUMNS, Entry
from core.knowledge.tables import faq_entries
from core.services import Services

_entry = faq_entries.c


@dataclass(frozen=True)
class Listing:
    entries: list[Entry]
    total: int


def list_entries(
    services: Services,
    actor: Actor,
    slug: str,
    document: str | None = None,
    *,
    containing: str = "",
    offset: int = 0,
    limit: int | None = None,
) -> Listing:
    """The FAQ's entries, or the named document's chunks, in their order."""
    with services.db.read() as db:
        client = find_client(db, actor, Right.TUNE, slug)
        within = None if document is None else find_document(db, client, document)
        wanted = [_entry.client_id == client.id, _entry.document_id == within]
        if containing.strip():
            part = limits.check_text(containing, "The filter", limits.NAME_CHARS)
            wanted.append((_entry.question + " " + _entry.answer).icontains(part, autoescape=True))
        query = select(*ENTRY_COLUMNS).where(*wanted).order_by(_entry.id)
        rows = db.execute(query.offset(offset).limit(limit)).mappings().all()
        total = db.execute(select(func.count()).where(*wanted)).scalar_one()
    return Listing([Entry(**row) for row in rows], total)


def _find(db: Connection, client: Client, entry_id: str) -> Entry:
    entry_id = limits.check_text(entry_id, "The entry's id", limits.NAME_CHARS)
    if not (found := entries.load_entries(db, client, [entry_id])):
        raise NotFoundError(f"{client.slug} has no entry {entry_id!r}.")
    return found[entry_id]


def get_entry(services: Services, actor: Actor, slug: str, entry_id: str) -> Entry:
    with services.db.read() as db:
        return _find(db, find_client(db, actor, Right.TUNE, slug), entry_id)


def _checked(entry: Entry) -> Entry:
    def optional(text: str, what: str, limit: int) -> str:
        return text.strip() and limits.check_text(text, what, limit)

    optional("\n".join(entry.also_asked), "The list of other phrasings", limits.MESSAGE_CHARS)
    return entry.model_copy(
        update={
            "question": limits.check_text(entry.question, "The question", limits.MESSAGE_CHARS),
            "answer": limits.check_text(entry.answer, "The answer", limits.REPLY_CHARS),
            "source": optional(entry.source, "The source", limits.NAME_CHARS),
            "link": optional(entry.link, "The link", limits.MESSAGE_CHARS),
        }
    )


def put_entry(
    services: Services, actor: Actor, client: Client, entry: Entry, seen: Entry | None
) -> Entry:
    """For callers that have checked the right. Sending the same twice stores it once."""
    entry = _checked(entry)

    def store(client: Client) -> Entry:
        embedded = entries.embed_entries(services, client.knowledge_encoder, [entry])
        with entries.changing(services, client) as db:
            stored = entries.load_entries(db, client, [entry.id]).get(entry.id)
            if stored == entry:
                return entry
            if stored != seen:
                raise ConflictError(
                    "Somebody changed or deleted this entry meanwhile. Open it again."
                    if seen
                    else f"The entry {entry.id} already answers this question. Edit that one."
                )
            entries.store_entries(db, client, embedded)
            audit.record(db, actor, "Edited entry" if seen else "Added entry", entry.id, client.id)
        return entry

    return entries.with_its_encoder(services, client, store)


def save_entry(
    services: Services, actor: Actor, slug: str, entry: Entry, seen: Entry | None = None
) -> Entry:
    """Adds it, or changes the one that was `seen`."""
    return put_entry(services, actor, get_client(services, actor, Right.TUNE, slug), entry, seen)


def delete_entry(services: Services, actor: Actor, slug: str, entry_id: str) -> None:
    client = get_client(services, actor, Right.TUNE, slug)
    with entries.changing(services, client) as db:
        entry = _find(db, client, entry_id)
        db.execute(delete(faq_entries).where(_entry.client_id == client.id, _entry.ref == entry.id))
        entries.outdate_index(db, client)
        audit.record(db, actor, "Deleted entry", entry.id, client.id)

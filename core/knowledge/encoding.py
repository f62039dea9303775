"""Which encoder a client's knowledge is embedded with: a multilingual one unless it is English."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection, bindparam, func, select, update

from core.accounts import audit
from core.accounts.access import SYSTEM
from core.clients.registry import Client, change_client, load_client
from core.errors import ConflictError
from core.knowledge.entries import (
    ENTRY_COLUMNS,
    SAMPLE_SOURCE,
    Entry,
    changing,
    embed_entries,
    outdate_index,
)
from core.knowledge.reranking import load_reranker
from core.knowledge.tables import faq_entries
from core.knowledge.text_language import CHARS_READ, MUCH_FOREIGN, foreign_share, languages_of
from core.models.names import DEFAULT_ENCODER, MULTILINGUAL_ENCODER
from core.progress import Stages, unwatched
from core.services import Services

_entry = faq_entries.c
_MOST_READ = 2_000


def embed_again(
    services: Services, client: Client, encoder: str, stages: Stages
) -> list[tuple[Entry, bytes]]:
    with services.db.read() as db:
        rows = db.execute(select(*ENTRY_COLUMNS).where(_entry.client_id == client.id)).mappings()
        entries = [Entry(**row) for row in rows]
    return embed_entries(services, encoder, entries, partial(stages, "Embedding the knowledge"))


def store_vectors(
    db: Connection, client: Client, encoder: str, embedded: Sequence[tuple[Entry, bytes]]
) -> None:
    """Of all its entries, as they were at the `client`'s version."""
    if load_client(db, client.id).knowledge_version != client.knowledge_version:
        raise ConflictError("The FAQ or the documents changed meanwhile. Try again.")
    stamp = {"encoder": encoder, "revision": outdate_index(db, client)}
    if embedded:
        each = update(faq_entries).where(
            _entry.client_id == client.id, _entry.ref == bindparam("entry")
        )
        db.execute(each, [{"entry": one.id, "vectors": v} | stamp for one, v in embedded])
    change_client(db, client, knowledge_encoder=encoder)


def _suited(db: Connection, client: Client, incoming: Sequence[Entry]) -> str:
    """A template's samples have no say, and nor has the language once an admin has chosen."""
    opening = func.substr(_entry.question + " " + _entry.answer, 1, CHARS_READ)
    own = select(opening).where(_entry.client_id == client.id, _entry.source != SAMPLE_SOURCE)
    texts = [*db.scalars(own), *(f"{one.question} {one.answer}" for one in incoming)]
    if client.encoder != DEFAULT_ENCODER or not texts:
        return client.knowledge_encoder
    share = foreign_share(languages_of(texts[:: 1 + len(texts) // _MOST_READ]))
    # Half as much keeps it, so that one edit does not send it back and forth.
    least = MUCH_FOREIGN / (2 if client.knowledge_encoder == MULTILINGUAL_ENCODER else 1)
    return MULTILINGUAL_ENCODER if share >= least else DEFAULT_ENCODER


def suit_encoder(
    services: Services, client_id: int, stages: Stages = unwatched, incoming: Sequence[Entry] = ()
) -> None:
    """The old encoder serves until everything is ready. `incoming` is about to be stored."""
    with services.db.read() as db:
        client = load_client(db, client_id)
        encoder = _suited(db, client, incoming)
    if encoder == client.knowledge_encoder:
        return
    services.encoder(encoder)
    load_reranker(multilingual=encoder == MULTILINGUAL_ENCODER)
    embedded = embed_again(services, client, encoder, stages)
    with changing(services, client) as db:
        store_vectors(db, client, encoder, embedded)
        detail = f"{client.knowledge_encoder} → {encoder}, for its language"
        audit.record(db, SYSTEM, "Changed the knowledge's encoder", detail, client.id)

"""Hybrid search over one client's FAQ. Each client has an index of its own."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from pydantic import BaseModel
from sqlalchemy import select

from core.accounts.access import Actor, Right
from core.clients.registry import Client, get_client
from core.knowledge.entries import ENTRY_COLUMNS, Entry
from core.knowledge.keywords import KeywordIndex
from core.knowledge.tables import faq_entries
from core.models.vectors import Embed, Vector, from_bytes
from core.services import Services

_MEANING_SHARE = 0.7
Score = TypeVar("Score", float, Vector)


class Hit(BaseModel):
    id: str
    score: float


class Retrieval(BaseModel):
    hits: list[Hit] = []
    has_faq: bool = True


class Citation(BaseModel):
    id: str
    title: str
    score: float
    source: str = ""
    link: str = ""


def blend(meaning: Score, keywords: Score) -> Score:
    """A match between 0 and 1, from a cosine and the share of the query's words that are held."""
    return _MEANING_SHARE * meaning + (1 - _MEANING_SHARE) * keywords


class Index:
    def __init__(self, entries: Sequence[Entry], vectors: Vector, encoder: str) -> None:
        self.encoder = encoder
        self.entries = {entry.id: entry for entry in entries}
        self._ids = list(self.entries)
        self._vectors = vectors
        self._starts = np.cumsum([0, *(len(entry.searched_texts) for entry in entries)])[:-1]
        self._keywords = KeywordIndex(entries)

    def scores(self, query: str, vector: Vector) -> Vector:
        """Each entry's match, in the order of `entries`."""
        meaning = np.maximum.reduceat(self._vectors @ vector, self._starts).clip(0, 1)
        return blend(meaning, self._keywords.scores(query))

    def search(self, query: str, embed: Embed, count: int) -> Retrieval:
        if not self.entries:
            return Retrieval(has_faq=False)
        scores = self.scores(query, embed(self.encoder))
        top = np.argpartition(-scores, min(count, len(scores) - 1))[:count]
        ranked = sorted(top, key=lambda position: (-scores[position], position))
        return Retrieval(
            hits=[Hit(id=self._ids[i], score=round(float(scores[i]), 4)) for i in ranked]
        )

    def cite(self, hit: Hit) -> Citation:
        entry = self.entries[hit.id]
        return Citation(
            id=hit.id, title=entry.question, score=hit.score, source=entry.source, link=entry.link
        )


def client_index(services: Services, client: Client) -> Index:
    def load() -> Index:
        query = (
            select(*ENTRY_COLUMNS, faq_entries.c.vectors, faq_entries.c.encoder)
            .where(faq_entries.c.client_id == client.id)
            .order_by(faq_entries.c.id)
        )
        with services.db.read() as db:
            rows = [dict(row) for row in db.execute(query).mappings()]
        stored = [row.pop("vectors") for row in rows]
        # From the rows, not the client: its encoder may have changed since it was read.
        (encoder,) = {row.pop("encoder") for row in rows} or {client.encoder}
        entries = [Entry(**row) for row in rows]
        count = sum(len(entry.searched_texts) for entry in entries)
        return Index(entries, from_bytes(stored, count), encoder)

    return services.cache.get(("knowledge", client.id), client.knowledge_version, load)


def search_texts(
    services: Services, actor: Actor, slug: str, texts: Sequence[str], count: int
) -> list[list[Citation]]:
    index = client_index(services, get_client(services, actor, Right.TUNE, slug))
    found = (index.search(query, services.embedding(query), count) for query in texts)
    return [[index.cite(hit) for hit in retrieval.hits] for retrieval in found]

"""Hybrid search over one client's FAQ and documents. Each client has an index of its own.

A query's typos are mended first. An entry's match blends its cosine with the share of the query's
words that it holds. The bar for an answer rises with the next entries' matches, so in a FAQ that
is all about one thing, naming that thing is not enough. Nor is an entry about one name, as GDPR,
an answer about another that the client never mentions. Scores are scaled to put the bar at 0.55.

The index is in memory. The first search after a change builds it: seconds, at 100,000 chunks.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel
from sqlalchemy import select

from core.accounts.access import Actor, Right
from core.clients.registry import Client, get_client
from core.config.knowledge import MIN_SCORE
from core.knowledge.entries import ENTRY_COLUMNS, Entry
from core.knowledge.keywords import KeywordIndex
from core.knowledge.spelling import Speller
from core.knowledge.tables import faq_entries
from core.models.vectors import Embed, Vector, from_bytes
from core.services import Services

if TYPE_CHECKING:
    from core.models.encoder import Encoder

_MEANING_SHARE = 0.7
# Among one client's entries the meaning tells more than among pages from anywhere.
_MEANING_SHARE_IN_SEARCH = 0.8
# A question is less like the passage that answers it than like the same question in other words.
_CHUNK_LIFT = 0.5
_CANDIDATES = 50
_RIVALS = 4
# Entries this close to the best one say the same, and do not count against it.
_SAME = 0.85
# An answer's match covers this much of the way from its rivals' to a perfect one.
_LEAD = 0.33
_LOWEST_BAR = 0.48
_NEAR_MISS = 0.15
_CLAUSE_BREAK = re.compile(r"[.!?:,]\s+")
_LEAST_WORDS = 3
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


def blend(meaning: Score, keywords: Score, share: float = _MEANING_SHARE) -> Score:
    """A match between 0 and 1, from a cosine and the share of the query's words that are held."""
    return share * meaning + (1 - share) * keywords


class Index:
    def __init__(self, entries: Sequence[Entry], vectors: Vector, encoder: "Encoder") -> None:
        self.encoder = encoder.name
        self.entries = {entry.id: entry for entry in entries}
        self._ids = list(self.entries)
        self._vectors, self._embed = vectors, encoder.embed
        self._starts = np.cumsum([0, *(len(entry.searched_texts) for entry in entries)])[:-1]
        self._lifts = np.array([_CHUNK_LIFT if e.document_id else 0 for e in entries], np.float32)
        self._answers = np.array([hash(entry.answer) for entry in entries])
        self._keywords = KeywordIndex(entries)
        self.speller = Speller(self._keywords.vocabulary, encoder.words)

    def scores(self, query: str, vector: Vector, share: float = _MEANING_SHARE) -> Vector:
        """Each entry's match, in the order of `entries`."""
        meaning = self._vectors @ vector
        if len(meaning) > len(self._starts):
            meaning = np.maximum.reduceat(meaning, self._starts)
        meaning = meaning.clip(0, 1)
        meaning += self._lifts * meaning * (1 - meaning)
        return blend(meaning, self._keywords.scores(query), share)

    def _bar(self, ranked: NDArray[np.intp], matches: Vector) -> float:
        """The match that an answer needs. Where many entries match alike, only the topic does."""
        vectors, answers = self._vectors[self._starts[ranked]], self._answers[ranked]
        rivals = ranked[(vectors @ vectors[0] < _SAME) & (answers != answers[0])][:_RIVALS]
        crowd = float(matches[rivals].sum()) / _RIVALS
        return max(_LOWEST_BAR, crowd + _LEAD * (1 - crowd))

    def search(self, query: str, embed: Embed, count: int) -> Retrieval:
        """A hit that just reaches the bar scores the default `knowledge.min_score`."""
        if not self.entries:
            return Retrieval(has_faq=False)
        hits = self._ranked(query, embed, count)
        # A greeting or an introduction dilutes the question that follows it.
        question = _CLAUSE_BREAK.split(query.strip())[-1]
        diluted = 0 < MIN_SCORE - hits[0].score < _NEAR_MISS and question != query.strip()
        if diluted and len(question.split()) >= _LEAST_WORDS:
            (alone,) = self._ranked(question, lambda _: self._embed(question), 1)
            if alone.id == hits[0].id:
                hits[0].score = max(hits[0].score, round((hits[0].score + alone.score) / 2, 4))
        return Retrieval(hits=hits)

    def _ranked(self, query: str, embed: Embed, count: int) -> list[Hit]:
        mended = self.speller.mend(query)
        vector = embed(self.encoder) if mended == query else self._embed(mended)
        matches = self.scores(mended, vector, _MEANING_SHARE_IN_SEARCH)
        kept = max(count, _CANDIDATES)
        top = np.argpartition(-matches, min(kept, len(matches) - 1))[:kept]
        ranked = top[np.lexsort((top, -matches[top]))]
        bar = self._bar(ranked[:_CANDIDATES], matches)
        if self._keywords.asks_of_another(mended, self.entries[self._ids[ranked[0]]].question):
            bar = max(bar, float(matches[ranked[0]]) + _NEAR_MISS)
        scores = np.interp(
            matches[ranked[:count]], [0, min(bar, 0.99), 1], [0, MIN_SCORE, 1]
        ).round(4)
        found = zip(ranked, scores.tolist(), strict=False)
        return [Hit(id=self._ids[at], score=score) for at, score in found]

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
        return Index(entries, from_bytes(stored, count), services.encoder(encoder))

    return services.cache.get(("knowledge", client.id), client.knowledge_version, load)


def search_texts(
    services: Services, actor: Actor, slug: str, texts: Sequence[str], count: int
) -> list[list[Citation]]:
    index = client_index(services, get_client(services, actor, Right.TUNE, slug))
    found = (index.search(query, services.embedding(query), count) for query in texts)
    return [[index.cite(hit) for hit in retrieval.hits] for retrieval in found]

"""Searching for a message that leans on the question before it."""

from core.knowledge.search import Hit, Index
from core.services import Services

_CANDIDATES = 5
_REMEMBERED = 200
_GAIN = 0.2


def search_in_context(services: Services, index: Index, earlier: str, message: str) -> list[Hit]:
    """Only entries that the follow-up itself brings much nearer, so never the last answer again."""

    def search(query: str, count: int) -> list[Hit]:
        return index.search(query, services.embedding(query), count).hits

    scores = {hit.id: hit.score for hit in search(earlier, _REMEMBERED)}
    gains = [
        (hit.score - scores.get(hit.id, 0), hit)
        for hit in search(f"{earlier} {message}", _CANDIDATES)
    ]
    # The earlier question holds every entry but its own down, so half of the gain is given back.
    found = [Hit(id=h.id, score=round(min(h.score + g / 2, 1), 4)) for g, h in gains if g >= _GAIN]
    return sorted(found, key=lambda hit: -hit.score)[:1]

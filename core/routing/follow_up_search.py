"""Searching for a message that leans on the question before it."""

from core.knowledge.search import Hit, Index
from core.services import Services

_CANDIDATES = 5
_GAIN = 0.05


def search_in_context(services: Services, index: Index, earlier: str, message: str) -> list[Hit]:
    """Only entries that the follow-up itself brings nearer, and never the last answer again."""

    def search(query: str, count: int) -> list[Hit]:
        return index.search(query, services.embedding(query), count).hits

    before = search(earlier, 4 * _CANDIDATES)
    scores = {hit.id: hit.score for hit in before}
    return [
        hit
        for hit in search(f"{earlier} {message}", _CANDIDATES)
        if hit.id != before[0].id and hit.score >= scores.get(hit.id, 0) + _GAIN
    ][:1]

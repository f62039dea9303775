"""One search, with all that a person needs to judge it."""

from dataclasses import dataclass

from core import limits
from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.config import cascade
from core.knowledge.entries import Entry
from core.knowledge.hits import Retrieval
from core.knowledge.keeping import client_index
from core.knowledge.search import best_hits
from core.services import Services

_SHOWN = 5


@dataclass(frozen=True)
class Trial:
    hits: list[tuple[Entry, float]]
    """Each with its chance, the likeliest first."""
    min_score: float
    suggest_score: float
    read_as: str | None
    """The question with its typos mended, if it had any."""


def try_search(
    services: Services, actor: Actor, slug: str, question: str, found: Retrieval | None = None
) -> Trial:
    """`found` is a turn's own search, which stands unless it was skipped or cut short."""
    question = limits.check_text(question, "The question", limits.MESSAGE_CHARS)
    with services.db.read() as db:
        client = find_client(db, actor, Right.TUNE, slug)
        config = cascade.config_of(services, db, client.id)
    index = client_index(services, client)
    whole = found.hits if found and not found.exact else []
    hits = whole or best_hits(index, question, _SHOWN)
    mended = index.speller.mend(question)
    return Trial(
        hits=[(index.entries[hit.id], hit.score) for hit in hits if hit.id in index.entries],
        min_score=config.knowledge.min_score,
        suggest_score=config.knowledge.suggest_score,
        read_as=None if mended == question else mended,
    )

"""One search, with all that a person needs to judge it."""

from dataclasses import dataclass

from core import limits
from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.config import cascade
from core.knowledge.entries import Entry
from core.knowledge.keeping import client_index
from core.knowledge.search import best_hits
from core.services import Services

_SHOWN = 5


@dataclass(frozen=True)
class Trial:
    hits: list[tuple[Entry, float]]
    min_score: float
    read_as: str | None
    """The question with its typos mended, if it had any."""


def try_search(services: Services, actor: Actor, slug: str, question: str) -> Trial:
    question = limits.check_text(question, "The question", limits.MESSAGE_CHARS)
    with services.db.read() as db:
        client = find_client(db, actor, Right.TUNE, slug)
        config = cascade.config_of(services, db, client.id)
    index = client_index(services, client)
    hits = best_hits(index, question, _SHOWN)
    mended = index.speller.mend(question)
    return Trial(
        hits=[(index.entries[hit.id], hit.score) for hit in hits],
        min_score=config.knowledge.min_score,
        read_as=None if mended == question else mended,
    )

"""The entries that a draft quotes, or that came nearest."""

from dataclasses import dataclass

from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.knowledge.entries import load_entries
from core.knowledge.hits import Citation
from core.reviews.records import ChatReview
from core.services import Services

_NEAREST = 3


@dataclass(frozen=True)
class Passage:
    citation: Citation
    quoted: bool
    text: str | None
    """As it is now. None if the entry is gone."""

    @property
    def place(self) -> str:
        """Its address, or else its file."""
        return self.citation.link or self.citation.source


def read_passages(services: Services, actor: Actor, review: ChatReview) -> list[Passage]:
    quoted = {one.id: one for one in review.details.citations}
    cited = quoted | {one.id: one for one in review.details.closest[:_NEAREST]}
    if not cited:
        return []
    with services.db.read() as db:
        entries = load_entries(db, find_client(db, actor, Right.REVIEW, review.client), list(cited))
    return [
        Passage(one, name in quoted, entries[name].answer if name in entries else None)
        for name, one in cited.items()
    ]

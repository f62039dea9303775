"""Groups of refused messages, each of which may be an intent that the client lacks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core import text
from core.accounts.access import Actor, Right
from core.clients.registry import get_client
from core.intents.labelling import Case, read_queue
from core.languages import function_words
from core.services import Services

LOOKED_AT = 500
SMALLEST = 3
# The mean cosine between the messages of a group is at least this.
_ALIKE = 0.42


@dataclass(frozen=True)
class Suggestion:
    name: str
    """The words that most of its messages share."""
    cases: list[Case]
    """The most typical first."""

    @property
    def messages(self) -> int:
        return sum(case.times for case in self.cases)


def _name(cases: Sequence[Case]) -> str:
    ignored = function_words()
    said = (dict.fromkeys(text.words(case.turn.text)) for case in cases)
    counts = Counter(word for words in said for word in words if word not in ignored)
    return "_".join(word for word, count in counts.most_common(2) if count > 1) or "new_intent"


def suggest_intents(services: Services, actor: Actor, slug: str) -> list[Suggestion]:
    from scipy.cluster.hierarchy import fcluster, linkage

    cases = read_queue(services, actor, slug, LOOKED_AT, refused_only=True).cases
    if len(cases) < 2:
        return []
    client = get_client(services, actor, Right.TUNE, slug)

    def group() -> list[list[int]]:
        vectors = services.encoder(client.encoder).embed_all([case.turn.text for case in cases])
        numbers = fcluster(linkage(vectors, "average", "cosine"), 1 - _ALIKE, "distance")
        groups = [np.flatnonzero(numbers == number) for number in np.unique(numbers)]
        return [at[np.argsort(-vectors[at] @ vectors[at].sum(axis=0))].tolist() for at in groups]

    seen = (client.encoder, *(case.turn.id for case in cases))
    groups = services.cache.get(("suggestions", client.id), seen, group)
    members = ([cases[at] for at in rows] for rows in groups if len(rows) > 1)
    found = [Suggestion(_name(some), some) for some in members]
    return sorted((one for one in found if one.messages >= SMALLEST), key=lambda one: -one.messages)

"""Questions that the knowledge base could not answer, grouped by likeness."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

import numpy as np
from sqlalchemy import Connection, Integer, bindparam, exists, false, func, insert, select, update

from core import text
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import Client, find_client
from core.config import cascade
from core.conversations.tables import conversations, messages, turns
from core.knowledge.hits import Citation
from core.knowledge.keeping import client_index
from core.knowledge.search import search
from core.knowledge.tables import knowledge_gaps
from core.models.vectors import Vector
from core.reviews.tables import reviews
from core.services import Services

LATEST = 2_000
# The mean cosine between the questions of a group is at least this.
_ALIKE = 0.65
_RERANKED = 15

_gap = knowledge_gaps.c
_RECORD = insert(knowledge_gaps).from_select(
    ["turn_id", "client_id", "dismissed", "knowledge_version"],
    select(turns.c.id, turns.c.client_id, false(), bindparam("version", type_=Integer)).where(
        turns.c.id == bindparam("turn"),
        turns.c.client_id == bindparam("client"),
        ~exists().where(_gap.turn_id == turns.c.id),
    ),
)
_ASKED = (
    select(
        turns.c.id,
        messages.c.text,
        turns.c.created_at,
        conversations.c.channel,
        reviews.c.decision_text,
        _gap.knowledge_version,
        turns.c.result["citations"],
    )
    .join_from(knowledge_gaps, turns, turns.c.id == _gap.turn_id)
    .join(messages, messages.c.id == turns.c.message_id)
    .join(conversations, conversations.c.id == turns.c.conversation_id)
    .outerjoin(
        reviews,
        (reviews.c.id == func.coalesce(_gap.review_id, turns.c.review_id))
        & reviews.c.decision.in_(["edit", "respond"]),
    )
    .where(~_gap.dismissed)
    .order_by(_gap.turn_id.desc())
    .limit(LATEST)
)


@dataclass(frozen=True)
class _Asked:
    turn_id: str
    text: str
    at: datetime
    channel: str
    answer: str | None
    knowledge_version: int
    cited: list[dict[str, Any]] | None


@dataclass(frozen=True)
class Gap:
    question: str
    """The one that an operator answered, or else the commonest."""
    also_asked: list[str]
    times: int
    simulated: int
    """How many of those times came from demo traffic."""
    last_asked: datetime
    answer: str | None
    """The latest that an operator wrote."""
    turn_ids: list[str]
    suggested: list[Citation]
    """The pages that were last offered in place of an answer."""

    @property
    def id(self) -> str:
        return min(self.turn_ids)


def record_gap(db: Connection, client: Client, turn_id: str) -> None:
    """Recording a turn again changes nothing."""
    db.execute(_RECORD, {"turn": turn_id, "client": client.id, "version": client.knowledge_version})


def link_review(db: Connection, turn_id: str, review_id: str) -> None:
    """The visitor asked for a person next, whose reply is then that question's answer."""
    db.execute(update(knowledge_gaps).where(_gap.turn_id == turn_id).values(review_id=review_id))


def _summarise(group: Sequence[_Asked]) -> Gap:
    answered = max((one for one in group if one.answer), key=lambda one: one.at, default=None)
    wordings = [said for said, _ in Counter(one.text for one in group).most_common()]
    question = answered.text if answered else wordings[0]
    offered = max((one for one in group if one.cited), key=lambda one: one.at, default=None)
    return Gap(
        question=question,
        also_asked=[said for said in wordings if text.phrase(said) != text.phrase(question)],
        times=len(group),
        simulated=sum(one.channel == "demo" for one in group),
        last_asked=max(one.at for one in group),
        answer=answered.answer if answered else None,
        turn_ids=[one.turn_id for one in group],
        suggested=[Citation(**one) for one in (offered and offered.cited) or []],
    )


def _embedder(services: Services, client: Client) -> Callable[[str], Vector]:
    """It remembers: each click draws the list again."""
    encoder = client_index(services, client).encoder
    return services.cache.get(
        ("gap vectors", client.id), encoder.name, lambda: lru_cache(LATEST)(encoder.embed)
    )


def _answered_by_now(
    services: Services, client: Client, asked: Sequence[_Asked], least: float
) -> set[str]:
    """Only a change of the knowledge can have answered one. Only the commonest are reranked."""
    index, embed = client_index(services, client), _embedder(services, client)

    def chance(question: str, *, quick: bool) -> float:
        hits = search(index, question, 1, lambda _: embed(question), quick=quick).hits
        return hits[0].score if hits else -1

    version = client.knowledge_version
    best = services.cache.get(
        ("gap scores", client.id), version, lambda: lru_cache(2 * LATEST)(chance)
    )
    current = {one.text for one in asked if one.knowledge_version == version}
    older = Counter(one.text for one in asked if one.text not in current)
    near = [said for said, _ in older.most_common() if best(said, quick=True) >= least / 2]
    return {said for at, said in enumerate(near) if best(said, quick=at >= _RERANKED) >= least}


def _group_numbers(vectors: Sequence[Vector]) -> Sequence[int]:
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(vectors) < 2:
        return range(len(vectors))
    return list(fcluster(linkage(np.array(vectors), "average", "cosine"), 1 - _ALIKE, "distance"))


def list_gaps(services: Services, actor: Actor, slug: str) -> list[Gap]:
    """The most often asked first, without those that have an answer by now."""
    with services.db.read() as db:
        client = find_client(db, actor, Right.TUNE, slug)
        least = cascade.config_of(services, db, client.id).knowledge.min_score
        asked = [_Asked(*row) for row in db.execute(_ASKED.where(_gap.client_id == client.id))]
    if not asked:
        return []
    embed, answered = _embedder(services, client), _answered_by_now(services, client, asked, least)
    still_open = [said for said in dict.fromkeys(one.text for one in asked) if said not in answered]
    numbers = dict(zip(still_open, _group_numbers(list(map(embed, still_open))), strict=True))
    groups = defaultdict(list)
    for one in asked:
        if one.text in numbers:
            groups[numbers[one.text]].append(one)
    return sorted(map(_summarise, groups.values()), key=lambda gap: -gap.times)


def dismiss_gap(services: Services, actor: Actor, slug: str, gap: Gap) -> None:
    """It comes back if it is asked again."""
    with services.db.write() as db:
        client = find_client(db, actor, Right.TUNE, slug)
        these = (_gap.client_id == client.id, _gap.turn_id.in_(gap.turn_ids))
        db.execute(update(knowledge_gaps).where(*these).values(dismissed=True))
        audit.record(db, actor, "Dismissed unanswered question", f"turn {gap.id}", client.id)

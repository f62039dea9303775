"""How people answered chats like this one before."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

import numpy as np
from sqlalchemy import Connection, bindparam, func, insert, select, update

from core.accounts.access import Actor, Right
from core.conversations.tables import messages
from core.models.vectors import Vector, from_bytes, to_bytes
from core.reviews.records import ChatReview
from core.reviews.tables import precedents, reviews
from core.services import Services
from core.text import caseless

SEARCHED = 2_000
_LEAST_SIMILARITY = 0.55
_BARE_REQUEST_WORDS = 8
_ASKED_CHARS = 500

_case = precedents.c
_EMBEDDED = (_case.client_id == bindparam("client"), _case.vector.is_not(None))
_LATEST = select(func.max(_case.id)).where(*_EMBEDDED)
_VECTORS = (
    select(_case.id, _case.vector).where(*_EMBEDDED).order_by(_case.id.desc()).limit(SEARCHED)
)
_ANSWERS = (
    select(
        _case.id,
        _case.review_id,
        _case.asked,
        func.coalesce(reviews.c.decision_text, reviews.c.draft).label("answer"),
        reviews.c.decided_by,
        reviews.c.decided_at,
    )
    .join_from(precedents, reviews)
    .where(_case.id.in_(bindparam("ids", expanding=True)))
)
_SAID = (
    select(messages.c.text)
    .where(messages.c.conversation_id == bindparam("conversation"), messages.c.role == "visitor")
    .order_by(messages.c.id.desc())
    .limit(3)
)


@dataclass(frozen=True)
class Precedent:
    review_id: str
    asked: str
    answer: str
    decided_by: str
    decided_at: datetime


def _asked(db: Connection, review: ChatReview) -> str:
    """ "I want a person" says nothing of the matter, so the messages around it stand in."""
    bare = not review.details.problem and len(review.message.split()) <= _BARE_REQUEST_WORDS
    if not (review.cause == "requested" and bare):
        return review.subject[:_ASKED_CHARS]
    said = db.scalars(_SAID, {"conversation": review.conversation_id}).all()
    return " ".join(text for text in reversed(said) if text != review.message)[-_ASKED_CHARS:]


def keep_precedent(db: Connection, review: ChatReview) -> None:
    """A rejection, or a stock draft sent as it was, shows nobody how to answer."""
    sourced = review.decision == "approve" and (review.details.citations or review.details.sources)
    if review.details.proposal:
        return  # Its reply holds one customer's order and address.
    if (sourced or review.decision in {"edit", "respond"}) and (asked := _asked(db, review)):
        row = {"client_id": review.client_id, "review_id": review.id, "asked": asked}
        db.execute(insert(precedents), row)


def embed_precedents(services: Services, limit: int = 200) -> None:
    """With the default encoder, which a client's change of encoder leaves alone."""
    waiting = select(_case.id, _case.asked).where(_case.vector.is_(None))
    with services.db.read() as db:
        rows = db.execute(waiting.order_by(_case.id).limit(limit)).all()
    if rows:
        vectors = services.encoder().embed_all([row.asked for row in rows])
        with services.db.write() as db:
            db.execute(
                update(precedents).where(_case.id == bindparam("case")),
                [{"case": r.id, "vector": to_bytes(v)} for r, v in zip(rows, vectors, strict=True)],
            )


@lru_cache(256)
def _vector(services: Services, text: str) -> Vector:
    return services.encoder().embed(text)


def find_precedents(
    services: Services, actor: Actor, review: ChatReview, limit: int = 3
) -> Sequence[Precedent]:
    """The closest first, and each answer once."""
    actor.require(Right.REVIEW)
    actor.require_cover([review.client_id])
    client = {"client": review.client_id}
    with services.db.read() as db:
        if not ((latest := db.scalar(_LATEST, client)) and (asked := _asked(db, review))):
            return []

        def load() -> tuple[list[int], Vector]:
            rows = db.execute(_VECTORS, client).all()
            return [row.id for row in rows], from_bytes([row.vector for row in rows], len(rows))

        known, vectors = services.cache.get(("precedents", review.client_id), latest, load)
        scores = vectors @ _vector(services, asked)
        best = np.argsort(-scores, kind="stable")[: 5 * limit]
        near = [known[place] for place in best if scores[place] >= _LEAST_SIMILARITY]
        rows = db.execute(_ANSWERS, {"ids": near}).all() if near else []
    distinct: dict[str, Precedent] = {}
    for row in sorted(rows, key=lambda row: near.index(row.id)):
        if row.review_id != review.id:
            distinct.setdefault(caseless(row.answer), Precedent(*row[1:]))
    return list(distinct.values())[:limit]

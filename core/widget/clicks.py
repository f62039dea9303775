"""How often opening questions are seen and clicked, and rotating them by that."""

import hmac
import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from pydantic import BaseModel
from sqlalchemy import Connection, delete, func, select, update

from core import clock
from core.errors import InvalidError
from core.services import Services
from core.storage.database import upsert
from core.widget.tables import opener_days, opener_showings
from core.widget.visitors import Visitor

DAYS = 30
# A question starts as if one visitor in ten had clicked it, which is enough to get it tried.
_PRIOR = (1, 9)
_day, _showing = opener_days.c, opener_showings.c


class Offered(BaseModel):
    question: str
    proof: str
    """That this visitor was offered it, so that nobody can count a text of their own."""


@dataclass(frozen=True)
class Clicks:
    shown: int = 0
    clicked: int = 0


def offer(visitor: Visitor, question: str) -> Offered:
    return Offered(question=question, proof=visitor.site.sign("opener", visitor.ref, question))


def _today() -> int:
    return int(clock.now().timestamp() // 86_400)


def load_clicks(
    db: Connection, site_id: int, questions: Collection[str] | None = None
) -> dict[str, Clicks]:
    """Of the last DAYS days, so that a question which has had its day makes room."""
    query = (
        select(_day.question, func.sum(_day.shown), func.sum(_day.clicked))
        .where(_day.site_id == site_id, _day.day > _today() - DAYS)
        .group_by(_day.question)
    )
    if questions is not None:
        query = query.where(_day.question.in_(questions))
    return {question: Clicks(shown, clicked) for question, shown, clicked in db.execute(query)}


def rotate(questions: Sequence[str], clicks: Mapping[str, Clicks], visitor_ref: str) -> list[str]:
    """Thompson sampling: each comes first about as often as it is likely to be the best.

    The visitor seeds the draw, so a reload seldom changes the order.
    """

    def draw(question: str) -> float:
        seen = clicks.get(question, Clicks())
        hits, misses = _PRIOR[0] + seen.clicked, _PRIOR[1] + seen.shown - seen.clicked
        return random.Random(f"{visitor_ref}/{question}").betavariate(hits, misses)

    return sorted(questions, key=draw, reverse=True)


def _add(db: Connection, visitor: Visitor, question: str, day: int, change: Clicks) -> None:
    site = visitor.site
    row = {"site_id": site.site_id, "question": question, "day": day}
    sums = {"shown": _day.shown + change.shown, "clicked": _day.clicked + change.clicked}
    first = upsert(db.dialect.name, opener_days).values(
        **row, **vars(change), client_id=site.client_id
    )
    db.execute(first.on_conflict_do_update(index_elements=list(row), set_=sums))


def _forget_old(services: Services) -> None:
    with services.db.write() as db:
        db.execute(delete(opener_showings).where(_showing.day <= _today() - DAYS))
        db.execute(delete(opener_days).where(_day.day <= _today() - DAYS))


def count_openers(
    services: Services,
    visitor: Visitor,
    openers: Sequence[Offered],
    *,
    clicked: bool,
    consent: bool | None,
) -> None:
    """A visitor counts once for a question. A click belongs to the day on which they saw it."""
    for one in openers:
        expected = offer(visitor, one.question).proof
        if not (one.proof.isascii() and hmac.compare_digest(one.proof, expected)):
            raise InvalidError("This opening question was not offered to this visitor.")
    with services.db.read() as db:
        widget = visitor.setting(services, db)[1].config.widget
    if not (visitor.counts and visitor.is_tracked(widget, consent)):
        return

    today = _today()
    services.cache.get("opener-days", today, lambda: _forget_old(services))
    with services.db.write() as db:
        # In one order, so that two visitors' transactions cannot wait for each other.
        for one in sorted(openers, key=lambda one: one.question):
            showing = upsert(db.dialect.name, opener_showings).values(
                id=one.proof, client_id=visitor.site.client_id, day=today, clicked=False
            )
            if db.scalar(showing.on_conflict_do_nothing().returning(_showing.id)):
                _add(db, visitor, one.question, today, Clicks(shown=1))
            unclicked = update(opener_showings).where(_showing.id == one.proof, ~_showing.clicked)
            if clicked and (
                day := db.scalar(unclicked.values(clicked=True).returning(_showing.day))
            ):
                _add(db, visitor, one.question, day, Clicks(clicked=1))

"""How a conversation's interest score grew."""

from dataclasses import dataclass

from sqlalchemy import select

from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.config import cascade
from core.conversations.configs import PastConfigs, site_of
from core.conversations.intake import find_conversation
from core.conversations.records import Result
from core.conversations.tables import conversations, messages, turns
from core.services import Services
from core.signals.findings import Fired

_MOST = 200


@dataclass(frozen=True)
class Point:
    """After one of the visitor's messages."""

    text: str
    score: float
    threshold: float
    """As it was then."""
    fired: list[Fired]
    demo: bool
    """One was offered or asked for."""


def score_course(services: Services, actor: Actor, slug: str, ref: str) -> list[Point]:
    with services.db.read() as db:
        client = find_client(db, actor, Right.READ, slug)
        latest = find_conversation(db, client, ref)
        query = (
            select(messages.c.text, turns.c.result, turns.c.inputs, conversations.c.site)
            .join_from(conversations, messages)
            .join(turns, turns.c.message_id == messages.c.id)
            .where(conversations.c.client_id == client.id, conversations.c.ref == latest.ref)
            .where(turns.c.status != "queued")
        )
        rows = db.execute(query.order_by(messages.c.id.desc()).limit(_MOST)).all()
        config = cascade.config_of(services, db, client.id, latest.site)
        past, points = PastConfigs(client.id), []
        for row in reversed(rows):
            config = past.of(db, row.inputs, site_of(row.inputs, row.site)) or config
            result = Result.model_validate(row.result)
            score, demo = result.interest_score, result.action == "propose_demo"
            points.append(Point(row.text, score, config.interest.threshold, result.signals, demo))
        return points

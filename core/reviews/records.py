"""A review, the decisions on it, and the reply that each decision sends."""

from datetime import datetime
from typing import Literal, assert_never

from pydantic import BaseModel
from sqlalchemy import Connection, select

from core.clients.tables import clients
from core.conversations.records import Channel, Role
from core.conversations.tables import conversations, messages, turns
from core.intents.classifier import Candidate
from core.knowledge.search import Citation
from core.reviews.tables import reviews

DecisionType = Literal["approve", "edit", "respond", "reject"]

REVIEWS = (
    select(
        reviews,
        clients.c.slug.label("client"),
        conversations.c.ref.label("conversation_ref"),
        conversations.c.channel,
        messages.c.text.label("message"),
    )
    .join_from(reviews, clients, clients.c.id == reviews.c.client_id)
    .outerjoin(conversations, conversations.c.id == reviews.c.conversation_id)
    .outerjoin(turns, turns.c.id == reviews.c.turn_id)
    .outerjoin(messages, messages.c.id == turns.c.message_id)
)


class ReviewDetails(BaseModel):
    candidates: list[Candidate] = []
    citations: list[Citation] = []
    """What the draft quotes."""
    closest: list[Citation] = []


class Review(BaseModel):
    id: str
    client_id: int
    client: str
    kind: str
    status: Literal["pending", "resuming", "done"]
    version: int
    cause: str
    reason: str
    message: str
    draft: str
    details: ReviewDetails
    conversation_id: str
    conversation_ref: str
    channel: Channel
    turn_id: str
    trace_id: str
    thread_id: str | None
    interrupt_id: str | None
    overdue: bool
    decision: DecisionType | None
    decision_text: str | None
    decided_by: str | None
    decided_at: datetime | None
    error: str | None
    created_at: datetime


class Decision(BaseModel):
    type: DecisionType
    text: str | None = None


class Outgoing(BaseModel):
    role: Role
    text: str


def outgoing_reply(decision: Decision, draft: str, rejection: str) -> Outgoing:
    """Exactly what the person saw or wrote: no model words it again."""
    match decision.type:
        case "approve":
            return Outgoing(role="assistant", text=draft)
        case "edit" | "respond":
            return Outgoing(role="operator", text=decision.text or draft)
        case "reject":
            return Outgoing(role="assistant", text=rejection)
        case unknown:
            assert_never(unknown)


def lock_review(db: Connection, review_id: str) -> Review:
    query = REVIEWS.where(reviews.c.id == review_id).with_for_update(of=reviews)
    return Review(**db.execute(query).mappings().one())

"""What operators tell each other about a review. No visitor and no model sees it."""

from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import bindparam, insert, select

from core import clock, ids, limits
from core.accounts.access import Actor, Right
from core.reviews.claims import lock_standing
from core.reviews.records import ChatReview, Review
from core.reviews.tables import review_notes, reviews
from core.services import Services

_NOTES = select(review_notes).join(reviews).order_by(review_notes.c.created_at)
_OF_REVIEW = _NOTES.where(reviews.c.id == bindparam("id"))
_OF_CONVERSATION = _NOTES.where(reviews.c.conversation_id == bindparam("id"))


class Note(BaseModel):
    id: str
    review_id: str
    author: str
    text: str
    created_at: datetime


def add_note(services: Services, actor: Actor, review_id: str, text: str) -> Note:
    text = limits.check_text(text, "The note", limits.MESSAGE_CHARS)
    with services.db.write() as db:
        row = lock_standing(db, actor, review_id)
        note = Note(
            id=ids.new_id(), review_id=row.id, author=actor.name, text=text, created_at=clock.now()
        )
        db.execute(insert(review_notes).values(client_id=row.client_id, **note.model_dump()))
    return note


def list_notes(services: Services, actor: Actor, review: Review) -> list[Note]:
    """A chat's include those on the conversation's other reviews."""
    actor.require(Right.REVIEW)
    actor.require_cover([review.client_id])
    query, key = _OF_REVIEW, review.id
    if isinstance(review, ChatReview):
        query, key = _OF_CONVERSATION, review.conversation_id
    with services.db.read() as db:
        return [Note(**row) for row in db.execute(query, {"id": key}).mappings()]

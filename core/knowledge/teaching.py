"""Making an entry of the reply that an operator wrote. It needs no right to tune."""

from core.accounts.access import Actor, Right
from core.clients.registry import find_client, get_client
from core.errors import InvalidError
from core.knowledge.editing import put_entry
from core.knowledge.entries import Entry, load_entries
from core.reviews.inbox import get_review
from core.reviews.records import ChatReview
from core.services import Services

OWN_WORDS = ("edit", "respond")


def taught_id(review_id: str) -> str:
    return f"review-{review_id}"


def is_taught(services: Services, actor: Actor, review: ChatReview) -> bool:
    with services.db.read() as db:
        client = find_client(db, actor, Right.REVIEW, review.client)
        return bool(load_entries(db, client, [taught_id(review.id)]))


def teach_reply(services: Services, actor: Actor, review_id: str, question: str) -> Entry:
    review = get_review(services, actor, review_id)
    if review.kind != "chat" or review.decision not in OWN_WORDS or not review.decision_text:
        raise InvalidError("Only a chat reply that a person wrote or edited can become an entry.")
    entry = Entry(id=taught_id(review.id), question=question, answer=review.decision_text)
    client = get_client(services, actor, Right.REVIEW, review.client)
    return put_entry(services, actor, client, entry, None)

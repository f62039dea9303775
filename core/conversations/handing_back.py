"""A held conversation returns to the assistant, and nothing that the visitor asked is dropped."""

from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import Connection, select, update

from core import clock
from core.accounts import audit
from core.accounts.access import SYSTEM, Actor, Right
from core.clients.registry import find_client, load_client
from core.conversations.intake import find_conversation
from core.conversations.records import Conversation, Ending, add_message, update_conversation
from core.conversations.tables import conversations, messages, takeovers, turns
from core.conversations.takeover import lock_for_operator, under_way
from core.conversations.work import Setting, load_setting
from core.errors import ConflictError, SignalboxError
from core.experiments.enrolling import resolve_conversation
from core.intents.classifier import Cascade
from core.intents.findings import Candidate
from core.intents.versions import serving_version
from core.reviews.records import ChatReview, lock_review
from core.reviews.tables import reviews
from core.services import Services

_READ_FOR_TOPIC = 5


@dataclass(frozen=True)
class _Talk:
    """The visitor's last messages that an operator answered, oldest first."""

    setting: Setting
    texts: list[str]


def _read_talk(services: Services, db: Connection, conversation: Conversation) -> _Talk:
    began = select(takeovers.c.started_at).where(under_way(conversation)).scalar_subquery()
    query = select(messages.c.text).where(
        messages.c.conversation_id == conversation.id,
        messages.c.role == "visitor",
        messages.c.created_at >= began,
    )
    if conversation.unanswered_from:
        query = query.where(messages.c.id < conversation.unanswered_from)
    texts = db.scalars(query.order_by(messages.c.id.desc()).limit(_READ_FOR_TOPIC)).all()
    client = load_client(db, conversation.client_id)
    resolved = resolve_conversation(services, db, client, conversation)
    return _Talk(Setting(client, conversation, resolved), list(reversed(texts)))


def _topic(services: Services, talk: _Talk) -> Candidate | None:
    """What a follow-up would now be about, by the local classifier. Not for a transaction."""
    setting, topic = talk.setting, talk.setting.conversation.memory.topic
    version = serving_version(setting.client, setting.conversation.id)
    local = Cascade(
        services, replace(setting.client, intent_endpoint=None), setting.config, version
    )
    # A broken encoder must not keep the conversation from going back.
    with suppress(SignalboxError):
        for text in talk.texts:
            found = local.classify(text, services.embedding(text), topic)
            topic = found.topic if found.best else topic
    return topic


def _reopen(db: Connection, review_id: str) -> None:
    """With its deadline and priority, so the visitor keeps their place. It needs no paused run."""
    review = lock_review(db, review_id, ChatReview)
    undone = dict.fromkeys(
        ["decision", "decided_by", "decided_at", "owner", "claimed_at", "claimed_until"]
    )
    db.execute(
        update(reviews)
        .where(reviews.c.id == review_id)
        .values(
            status="pending",
            version=review.version + 1,
            details=review.details.model_dump(mode="json", exclude={"taken_over"}),
            snoozed_until=None,
            **undone,
        )
    )
    its = (turns.c.conversation_id == review.conversation_id, turns.c.review_id == review_id)
    db.execute(update(turns).where(*its).values(status="waiting"))


def _give_back(
    db: Connection, actor: Actor, setting: Setting, topic: Candidate | None, ending: Ending
) -> None:
    """Unanswered messages are queued again: for the assistant, or else the reopened review."""
    conversation = setting.conversation
    ended = update(takeovers).where(under_way(conversation))
    spoke, closed = db.execute(
        ended.values(ended_at=clock.now(), ending=ending).returning(
            takeovers.c.spoke, takeovers.c.review_id
        )
    ).one()
    review_id = None if spoke else closed
    if review_id:
        _reopen(db, review_id)
    if conversation.unanswered_from:
        unanswered = update(turns).where(
            turns.c.status == "human",
            turns.c.conversation_id == conversation.id,
            turns.c.message_id >= conversation.unanswered_from,
        )
        db.execute(unanswered.values(status="queued", result={}, mined=None))
    if spoke:
        add_message(db, conversation, "assistant", setting.voice().say("handed_back"))
    update_conversation(
        db,
        conversation.id,
        held_by=None,
        held_until=None,
        unanswered_from=None,
        review_id=review_id,
        memory=conversation.memory.model_copy(update={"topic": topic}).model_dump(),
        active_at=clock.now(),
    )
    detail = conversation.ref
    if ending == "idle":
        detail += f", since {conversation.held_by} was away"
    if review_id:
        detail += f", which reopened review {review_id}"
    audit.record(db, actor, "Handed back conversation", detail, conversation.client_id)


def hand_back(services: Services, actor: Actor, slug: str, ref: str) -> str:
    """Gives the conversation's own id, for catching up. One that nobody holds is left as it is."""
    with services.db.read() as db:
        seen = find_conversation(db, find_client(db, actor, Right.REVIEW, slug), ref)
        talk = _read_talk(services, db, seen)
    topic = _topic(services, talk)
    with services.db.write() as db:
        setting = lock_for_operator(services, db, actor, slug, ref)
        if (holder := setting.conversation.held_by) == actor.name:
            _give_back(db, actor, setting, topic, "handed_back")
        elif holder:
            raise ConflictError(f"{holder} has this conversation. Take it over first.")
        return setting.conversation.id


def return_abandoned(services: Services) -> None:
    """Those whose operator has done nothing for too long. The sweep answers what they left."""
    idle = (conversations.c.held_by.is_not(None), conversations.c.held_until <= clock.now())
    with services.db.read() as db:
        rows = db.execute(select(conversations).where(*idle)).all()
        talks = [_read_talk(services, db, Conversation.from_row(row)) for row in rows]
    for talk in talks:
        topic = _topic(services, talk)
        with services.db.write() as db:
            setting = load_setting(services, db, talk.setting.conversation.id)
            if (until := setting.conversation.held_until) and until <= clock.now():
                _give_back(db, SYSTEM, setting, topic, "idle")

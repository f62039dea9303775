"""Listing reviews and deciding them."""

from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, select, update

from core import clock, limits
from core.accounts import audit
from core.accounts.access import SYSTEM, Actor, Right
from core.clients.registry import find_client
from core.errors import ConflictError, NotFoundError
from core.outside.deciding import answer_for
from core.outside.replies import tell_app
from core.research import runs
from core.reviews.decisions import checked_decision
from core.reviews.records import (
    REVIEWS,
    Decision,
    OutsideReview,
    ResearchReview,
    Review,
    Targets,
    read_review,
)
from core.reviews.tables import reviews
from core.services import Services

Status = Literal["pending", "decided"]

_PAST_TENSE = {
    "chat": {"edit": "edited and sent", "respond": "answered"},
    "research": {
        "edit": "wrote a recommendation for",
        "respond": "gave guidance on",
        "strike": "struck findings from",
        "rework": "asked for more work on",
    },
    "outside": {"edit": "changed", "respond": "answered"},
}
_UNANSWERED = {"dismissed": "dismissed", "expired": "closed", "withdrawn": "withdrew"}
_review = reviews.c


def _matching(
    db: Connection, actor: Actor, status: Status | None, slug: str | None
) -> list[ColumnElement[bool]]:
    conditions = [actor.scope(Right.REVIEW, _review.client_id)]
    if status:
        conditions.append(
            _review.status.in_([status] if status == "pending" else ["resuming", "done"])
        )
    if slug is not None:
        conditions.append(_review.client_id == find_client(db, actor, Right.REVIEW, slug).id)
    return conditions


def list_reviews(
    services: Services,
    actor: Actor,
    status: Status | None,
    *,
    slug: str | None = None,
    after: str | None = None,
    limit: int = 100,
) -> list[Review]:
    """Pending ones longest waiting first; otherwise newest first. `after` is the last id seen."""
    oldest_first = status == "pending"
    query = REVIEWS.order_by(_review.id if oldest_first else _review.id.desc()).limit(limit)
    if after is not None:
        query = query.where(_review.id > after if oldest_first else _review.id < after)
    with services.db.read() as db:
        rows = db.execute(query.where(*_matching(db, actor, status, slug))).mappings()
        return [read_review(row) for row in rows]


def _find(db: Connection, actor: Actor, review_id: str) -> Review:
    allowed = actor.scope(Right.REVIEW, _review.client_id)
    review_id = limits.check_text(review_id, "The review's id", limits.NAME_CHARS)
    row = db.execute(REVIEWS.where(allowed, _review.id == review_id)).mappings().first()
    if row is None:
        raise NotFoundError(f"There is no review {review_id}.")
    return read_review(row)


def get_review(services: Services, actor: Actor, review_id: str) -> Review:
    with services.db.read() as db:
        return _find(db, actor, review_id)


def past_tense(review: Review) -> str:
    """What was decided, to stand between the person's name and "this review"."""
    if review.kind == "chat" and review.details.taken_over:
        return "took over"
    if isinstance(review, OutsideReview) and review.ending in _UNANSWERED:
        return _UNANSWERED[str(review.ending)]
    return ({"approve": "approved", "reject": "rejected"} | _PAST_TENSE[review.kind])[
        str(review.decision)
    ]


def _conflict(review: Review) -> ConflictError:
    if review.decision:
        return ConflictError(f"{review.decided_by} already {past_tense(review)} this review.")
    rises = ", which rises when the visitor writes again" if review.kind == "chat" else ""
    return ConflictError(
        f"The review is at version {review.version}{rises}. Read it as it is now, then decide."
    )


def _decided_columns(actor: Actor, review: Review, decision: Decision) -> dict[str, Any]:
    """Nothing of ours resumes for an outside app, so its review is done at once."""
    if isinstance(review, OutsideReview):
        answer, text = answer_for(review.details, decision, by_deadline=actor == SYSTEM)
        return {"status": "done", "decision_text": text, "decision_targets": answer.model_dump()}
    decision, targets = checked_decision(review, decision), None
    if isinstance(review, ResearchReview):
        targets = decision.model_dump(include=set(Targets.model_fields))
    return {"status": "resuming", "decision_text": decision.text, "decision_targets": targets}


def record_decision(
    services: Services, actor: Actor, review_id: str, decision: Decision, version: int | None
) -> Review:
    """One conditional UPDATE picks the winner: LangGraph would run every resume that it is sent."""
    with services.db.write() as db:
        review = _find(db, actor, review_id)
        if review.decision or version not in {None, review.version}:
            raise _conflict(review)
        decided = _decided_columns(actor, review, decision)
        if isinstance(review, ResearchReview):
            runs.lock_run(db, review.run_id)
        undecided = update(reviews).where(_review.id == review.id, _review.status == "pending")
        if version is not None:
            undecided = undecided.where(_review.version == version)
        won = db.execute(
            undecided.values(
                **decided,
                decision=decision.type,
                decided_by=actor.name,
                decided_at=clock.now(),
            )
        ).rowcount
        review = _find(db, actor, review_id)
        if not won:
            raise _conflict(review)
        if isinstance(review, ResearchReview):
            runs.queue_again(db, review.run_id)
        elif isinstance(review, OutsideReview):
            tell_app(db, review, past_tense(review))
        detail = f"{past_tense(review)} review {review.id}"
        audit.record(db, actor, "Decided review", detail, review.client_id)
        return review


def spent_threads(services: Services) -> list[str]:
    """Checkpoint threads whose run has finished."""
    query = select(_review.thread_id, _review.status).where(_review.thread_id > "")
    with services.db.read() as db:
        return [row.thread_id for row in db.execute(query) if row.status == "done"]


def forget_thread(services: Services, thread_id: str) -> None:
    with services.db.write() as db:
        db.execute(update(reviews).where(_review.thread_id == thread_id).values(thread_id=None))

"""People's judgements of a run, as Langfuse takes them."""

from dataclasses import dataclass
from datetime import datetime

from core import ids
from core.conversations.records import Turn
from core.reviews.records import ChatReview, ResearchReview


@dataclass(frozen=True)
class Score:
    """Langfuse replaces a score that has the same id, name and date, so all three are fixed."""

    subject_id: str
    name: str
    value: str | bool
    at: datetime
    trace_id: str
    client: str
    comment: str | None = None
    by: str | None = None

    @property
    def id(self) -> str:
        return ids.digest(f"{self.name}/{self.subject_id}")[:32]


def decision_score(review: ChatReview | ResearchReview) -> Score:
    assert review.decision
    assert review.decided_at
    return Score(
        review.id,
        "review_decision",
        review.decision,
        review.decided_at,
        review.trace_id,
        review.client,
        review.decision_text,
        review.decided_by,
    )


def thumb_score(turn: Turn) -> Score:
    assert turn.helpful is not None
    return Score(turn.turn_id, "helpful", turn.helpful, turn.created_at, turn.trace_id, turn.client)

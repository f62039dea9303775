"""The kinds of review, the decisions on them, and the reply that a chat's decision sends."""

from datetime import datetime
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BaseModel, Field, TypeAdapter
from sqlalchemy import Connection, RowMapping, func, select

from core import clock
from core.clients.tables import clients
from core.commerce.proposals import Proposal
from core.conversations.records import Channel, Role
from core.conversations.tables import conversations, messages, turns
from core.intents.findings import Candidate
from core.knowledge.hits import Citation
from core.outside.records import ActionDecision, Answer, Arguments, Ending, OutsideDetails, overall
from core.research.records import Assessment, Verdict
from core.research.tables import research_runs
from core.reviews.tables import reviews

DecisionType = Literal["approve", "edit", "respond", "reject", "strike", "rework"]
Priority = Literal["urgent", "high", "normal", "low"]
RANKS: dict[Priority, int] = {"urgent": 1, "high": 2, "normal": 3, "low": 4}
PRIORITIES = {rank: priority for priority, rank in RANKS.items()}

REVIEWS = (
    select(
        reviews,
        clients.c.slug.label("client"),
        conversations.c.ref.label("conversation_ref"),
        conversations.c.channel,
        func.coalesce(messages.c.text, research_runs.c.question, reviews.c.draft).label("message"),
    )
    .join_from(reviews, clients, clients.c.id == reviews.c.client_id)
    .outerjoin(conversations, conversations.c.id == reviews.c.conversation_id)
    .outerjoin(turns, turns.c.id == reviews.c.turn_id)
    .outerjoin(messages, messages.c.id == turns.c.message_id)
    .outerjoin(research_runs, research_runs.c.id == reviews.c.run_id)
)


class ChatDetails(BaseModel):
    candidates: list[Candidate] = []
    citations: list[Citation] = []
    """What the draft quotes."""
    closest: list[Citation] = []
    problem: str = ""
    """A support case's start, an order's items, or the question that a person was offered for."""
    summary: str = ""
    """What a specialist gathered."""
    sources: list[str] = []
    """What a held reply was worded from."""
    proposal: Proposal | None = None
    """The order that approving or editing places."""
    taken_over: bool = False
    """It was closed by taking the conversation over: a `respond` without a text."""


class ResearchDetails(BaseModel):
    assessment: Assessment
    reworks_left: int
    earlier: list[Verdict] = []
    has_model: bool = False


class Targets(BaseModel):
    """What a decision on a research run points at, by id."""

    findings: list[str] = []
    """To strike."""
    dimensions: list[str] = []
    """To send back."""


class _Common(BaseModel):
    id: str
    client_id: int
    client: str
    status: Literal["pending", "resuming", "done"]
    version: int
    cause: str
    reason: str
    message: str
    """The visitor's message, the research question, or an outside app's actions."""
    draft: str
    trace_id: str
    interrupt_id: str | None
    overdue: bool
    decision: DecisionType | None
    decision_text: str | None
    decided_by: str | None
    decided_at: datetime | None
    error: str | None
    created_at: datetime
    rank: int
    language: str | None
    due_at: datetime | None
    owner: str | None
    claimed_at: datetime | None
    claimed_until: datetime | None
    snoozed_until: datetime | None

    @property
    def priority(self) -> Priority:
        return PRIORITIES[self.rank]

    def _runs_until(self, moment: datetime | None) -> bool:
        return self.status == "pending" and moment is not None and moment > clock.now()

    @property
    def holder(self) -> str | None:
        return self.owner if self._runs_until(self.claimed_until) else None

    @property
    def snoozed(self) -> bool:
        return self._runs_until(self.snoozed_until)


class ChatReview(_Common):
    kind: Literal["chat"]
    details: ChatDetails
    conversation_id: str
    conversation_ref: str
    channel: Channel
    turn_id: str
    thread_id: str | None

    @property
    def subject(self) -> str:
        return self.details.problem or self.message


class ResearchReview(_Common):
    kind: Literal["research"]
    details: ResearchDetails
    run_id: str
    decision_targets: Targets | None

    @property
    def subject(self) -> str:
        return self.message

    @property
    def verdict(self) -> Verdict:
        assert self.decision
        assert self.decided_by
        assert self.decided_at
        return Verdict(
            type=self.decision,
            text=self.decision_text,
            decided_by=self.decided_by,
            decided_at=self.decided_at,
            **(self.decision_targets or Targets()).model_dump(),
        )


class OutsideReview(_Common):
    """It has no trace here, so its `trace_id` is empty."""

    kind: Literal["outside"]
    details: OutsideDetails
    decision_targets: Answer | None

    @property
    def subject(self) -> str:
        return f"{self.details.app}: {self.details.action_names}"

    @property
    def ending(self) -> Ending | None:
        return self.decision_targets.ending if self.decision_targets else None


Review = ChatReview | ResearchReview | OutsideReview
OneKind = TypeVar("OneKind", ChatReview, ResearchReview)
_ANY_KIND: TypeAdapter[Review] = TypeAdapter(Annotated[Review, Field(discriminator="kind")])


def read_review(row: RowMapping) -> Review:
    return _ANY_KIND.validate_python(dict(row))


def lock_review(db: Connection, review_id: str, kind: type[OneKind]) -> OneKind:
    query = REVIEWS.where(reviews.c.id == review_id).with_for_update(of=reviews)
    return kind(**db.execute(query).mappings().one())


class Decision(Targets):
    type: DecisionType
    text: str | None = None


class OutsideDecision(Decision):
    """A plain `Decision` serves too, and holds for all of the review's actions."""

    args: Arguments | None = None
    """With edit, if there is one action: all of its arguments."""
    actions: list[ActionDecision] | None = None
    """One for each action, in order."""
    dismiss: bool = False
    """With reject: close the review and give the app nothing to resume with."""

    @classmethod
    def for_each(cls, actions: list[ActionDecision]) -> Self:
        return cls(type=overall([one.type for one in actions]), actions=actions)


class Outgoing(BaseModel):
    role: Role
    text: str


def outgoing_reply(decision: Decision, draft: str, rejection: str) -> Outgoing:
    """Exactly what the person saw or wrote: no model words it again."""
    if decision.type in {"edit", "respond"}:
        return Outgoing(role="operator", text=decision.text or draft)
    return Outgoing(role="assistant", text=draft if decision.type == "approve" else rejection)

"""What the router reads and decides. These are stored, so a new field needs a default."""

from typing import Literal

from pydantic import BaseModel

from core.intents.classifier import Classification
from core.knowledge.search import Citation, Hit, Retrieval
from core.signals.detector import Detection
from core.visitors.reading import Reading

Action = Literal["answer", "propose_demo", "clarify", "refuse", "escalate"]
Agent = Literal["knowledge", "support", "demo", "reply", "clarify", "refuse", "human"]
Cause = Literal["unsure", "no_answer", "requested", "follow_up", "failed"]
Expecting = Literal["demo_answer", "email", "handoff_answer", "answer_for_person"]


class Memory(BaseModel):
    """All that one turn leaves for the next. Its size does not grow with the conversation."""

    language: str | None = None
    email: str | None = None
    signals: list[str] = []
    offers: int = 0
    demo_settled: bool = False
    """The visitor asked for a demo or turned one down, so none is offered again."""
    expecting: Expecting | None = None
    """What the last reply asked for."""
    unsure_turns: int = 0
    options: list[str] = []
    """The intents that the last reply offered."""
    unclear_message_id: int | None = None
    """The message that `options` were offered for."""


class Analysis(BaseModel):
    retrieval: Retrieval = Retrieval()
    classification: Classification = Classification()
    interest: Detection = Detection()
    reading: Reading
    degraded: list[str] = []
    """Nodes that failed or ran out of time; their part above is empty."""


class Route(BaseModel):
    action: Action
    agent: Agent
    reason: str
    passages: list[Hit] = []
    """What the reply, or for an escalation the draft, is taken from. Best first."""
    fixed: str = ""
    """The client's own text to send."""
    say: list[str] = []
    """Keys of the wording that follows the passage or the fixed text."""
    options: list[str] = []
    cause: Cause | None = None
    demo: Literal["offered", "requested", "declined"] | None = None
    asks: Expecting | None = None


class Reply(BaseModel):
    text: str
    citations: list[Citation] = []

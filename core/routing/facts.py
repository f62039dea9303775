"""What the router reads and decides. These are stored, so a new field needs a default."""

from typing import Literal

from pydantic import BaseModel

from core.intents.findings import Candidate, Classification, Part
from core.knowledge.search import Citation, Hit, Retrieval
from core.signals.detector import Detection
from core.visitors.reading import Reading

Action = Literal["answer", "propose_demo", "clarify", "refuse", "escalate"]
Agent = Literal["knowledge", "support", "demo", "reply", "clarify", "refuse", "human"]
Cause = Literal["unsure", "no_answer", "requested", "follow_up", "failed"]
Expecting = Literal["demo_answer", "email", "handoff_answer", "answer_for_person"]


class Kept(Part):
    """A second request that waits for its turn."""

    message_id: int | None = None
    """None while that is the message in hand."""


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
    topic: Candidate | None = None
    kept: Kept | None = None
    offered: Kept | None = None
    """The request that the last reply offered to go on with."""


class Analysis(BaseModel):
    retrieval: Retrieval = Retrieval()
    classification: Classification = Classification()
    part_retrievals: list[Retrieval] = []
    """One for each of the classification's parts."""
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
    unsure: bool = False
    """A refusal for want of confidence. Like a clarifying question, it counts towards a review."""
    also: "Route | None" = None
    """The answer to the message's other request."""
    kept: Kept | None = None
    """A request that is still to be served. With `options`, this reply offers to."""


class Reply(BaseModel):
    text: str
    citations: list[Citation] = []

"""What a run knows. All of it is stored as JSON, so a new field needs a default."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from core.sources.records import Reference, SearchRecord, SourceName
from core.text import counted

QuestionType = Literal["comparison", "decision", "factual", "landscape"]
DropReason = Literal[
    "unknown_source", "quote_not_found", "number_not_in_quote", "unsupported_claim"
]
ResearchDecision = Literal["approve", "respond", "edit", "strike", "rework", "reject"]

_VERBS = {
    "approve": "approved the run",
    "respond": "approved the run with guidance",
    "edit": "approved the run and wrote the recommendation",
    "strike": "had it validated again",
    "rework": "sent dimensions back",
    "reject": "rejected the run",
}


class Dimension(BaseModel):
    id: str = ""
    """d1, d2, …, given by the plan gate."""
    title: str
    scope: str
    reason: str
    query: str
    sources: list[SourceName] = []
    """The order in which to try them when no model chooses."""
    cue: str | None = None
    about: str | None = None
    """A quote belongs here only if it holds a word of the list `cue`, or names `about`."""
    spread: bool = True
    """Quote each document once before any twice, instead of going by relevance alone."""


class Plan(BaseModel):
    question_type: QuestionType
    dimensions: list[Dimension]
    model: str | None = None
    notes: list[str] = []
    """What failed or was changed on the way."""


class Finding(BaseModel):
    id: str
    dimension: str
    claim: str
    quote: str
    """Cut from the retrieved text by code, in whole sentences."""
    reference: Reference
    relevance: float
    also_for: list[str] = []
    """Other dimensions that chose the same quote."""
    agrees_with: list[str] = []
    """The ids of findings by other publishers that say the same."""
    confidence: float = 0


class DimensionResult(BaseModel):
    """One pass over one dimension."""

    dimension: str
    round: int = 0
    findings: list[Finding] = []
    """Best first, with spares in case another dimension chose the same quotes."""
    dropped: list[DropReason] = []
    searches: list[SearchRecord] = []
    problems: list[str] = []
    """Any makes the dimension degraded."""
    notes: list[str] = []
    tokens: int = 0


class Conflict(BaseModel):
    first: str
    second: str
    kind: Literal["number", "date", "negation", "contradiction"]
    detail: str


class Evidence(BaseModel):
    """The findings of all dimensions, each once, and how they bear on each other."""

    findings: list[Finding] = []
    conflicts: list[Conflict] = []
    nli_model: str | None = None
    notes: list[str] = []


class Term(BaseModel):
    name: Literal["findings", "coverage", "agreement"]
    weight: float
    value: float
    basis: str


class DimensionSummary(BaseModel):
    id: str
    title: str
    scope: str
    reason: str
    findings: int = 0
    shared: int = 0
    """Findings of other dimensions that this one chose too."""
    degraded: bool
    problems: list[str]
    searches: list[SearchRecord]


class Assessment(BaseModel):
    """The evidence without what was struck, and whether it is enough."""

    question_type: QuestionType
    confidence: float = 0
    threshold: float = 0
    terms: list[Term] = []
    cause: Literal["no_findings", "conflict", "degraded", "low_confidence"] | None = None
    reasons: list[str] = []
    """Why a person must look. Empty when the run may go on."""
    dimensions: list[DimensionSummary]
    findings: list[Finding]
    conflicts: list[Conflict]
    dropped: dict[DropReason, int]
    nli_model: str | None
    notes: list[str]


class Verdict(BaseModel):
    """A person's decision on a paused run."""

    type: ResearchDecision
    text: str | None = None
    findings: list[str] = []
    dimensions: list[str] = []
    decided_by: str
    decided_at: datetime

    def in_words(self) -> str:
        struck = f"struck {counted(len(self.findings), 'finding')} and " if self.findings else ""
        said = f": “{self.text}”" if self.text and self.type != "edit" else "."
        when = f"{self.decided_at:%Y-%m-%d %H:%M} UTC"
        return f"{self.decided_by} {struck}{_VERBS[self.type]} on {when}{said}"


class Reason(BaseModel):
    text: str
    findings: list[str]


class Recommendation(BaseModel):
    text: str | None = None
    reasoning: list[Reason] = []
    author: str | None = None
    note: str
    dropped: int = 0
    """Reasons that failed their check."""

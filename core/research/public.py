"""A run as the API and the command give it."""

from datetime import datetime
from typing import Self

from pydantic import BaseModel

from core.research.records import DimensionSummary, Term
from core.research.report import CitedConflict, CitedFinding, cited_conflicts, cited_findings
from core.research.runs import Run, RunSummary, Status
from core.sources.records import SourceName


class RunItem(BaseModel):
    run_id: str
    client: str
    question: str
    status: Status
    confidence: float | None
    review_id: str | None
    trace_id: str
    started_by: str
    tokens: int
    error: str | None
    created_at: datetime
    ended_at: datetime | None

    @classmethod
    def of(cls, run: RunSummary) -> Self:
        return cls(**dict(run), run_id=run.id, trace_id=run.id)


class RunBody(RunItem):
    """The evidence is there once the run has paused or ended."""

    sources: list[SourceName] = []
    findings: list[CitedFinding] = []
    conflicts: list[CitedConflict] = []
    dropped: int = 0
    terms: list[Term] = []
    reasons: list[str] = []
    dimensions: list[DimensionSummary] = []

    @classmethod
    def whole(cls, run: Run) -> Self:
        body = cls.of(run)
        body.sources = run.rules.sources
        if known := run.assessment:
            body.findings = list(cited_findings(known).values())
            body.conflicts = cited_conflicts(known)
            body.dropped = sum(known.dropped.values())
            body.terms, body.reasons, body.dimensions = known.terms, known.reasons, known.dimensions
        return body

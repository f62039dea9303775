"""The report's three parts. Code puts them together, so only checked findings can be cited."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from core import clock
from core.research.records import (
    Assessment,
    DimensionSummary,
    DropReason,
    QuestionType,
    Recommendation,
    Term,
    Verdict,
)
from core.sources.records import LABELS, SearchRecord, SourceName
from core.text import counted

PartName = Literal["findings", "recommendation", "validation"]

_WEAK_FINDING = 0.3
_DROPPED: dict[DropReason, str] = {
    "unknown_source": "it cited a source that was not retrieved",
    "quote_not_found": "the quote is not in its source",
    "number_not_in_quote": "the claim has a number that the quote lacks",
    "unsupported_claim": "the quote does not say what was claimed",
}


class CitedFinding(BaseModel):
    id: str
    dimension: str
    claim: str
    quote: str
    source: str
    """The page's address, or `knowledge:` and a FAQ entry's id."""
    title: str
    url: str
    publisher: str
    reference: int
    confidence: float
    confirmed_by: list[int]
    """References by other publishers that say the same."""
    disputed_by: list[int] = []


class CitedConflict(BaseModel):
    kind: str
    detail: str
    findings: tuple[CitedFinding, CitedFinding]


class NumberedReference(BaseModel):
    number: int
    source: str
    found_in: SourceName
    title: str
    url: str
    publisher: str


class Section(BaseModel):
    id: str
    title: str
    scope: str
    reason: str
    findings: list[CitedFinding]
    gap: str | None
    """Why there are none."""


class FindingsPart(BaseModel):
    dimensions: list[Section]
    references: list[NumberedReference]


class CitedReason(BaseModel):
    text: str
    findings: list[str]
    references: list[int]


class RecommendationPart(BaseModel):
    text: str | None
    reasoning: list[CitedReason]
    author: str | None
    note: str


class ValidationPart(BaseModel):
    confidence: float
    threshold: float
    terms: list[Term]
    weak: list[str]
    failed: list[str]
    conflicts: list[CitedConflict]
    dropped: dict[DropReason, int]
    reviews: list[Verdict]
    checks: list[str]
    searches: list[SearchRecord]


class Report(BaseModel):
    run_id: str
    question: str
    question_type: QuestionType
    created_at: datetime
    findings: FindingsPart
    recommendation: RecommendationPart
    validation: ValidationPart


def cited_findings(assessment: Assessment) -> dict[str, CitedFinding]:
    """By id. References are numbered in the order in which they first appear."""
    sources = dict.fromkeys(finding.reference.id for finding in assessment.findings)
    numbers = {source: number for number, source in enumerate(sources, 1)}
    number_of = {one.id: numbers[one.reference.id] for one in assessment.findings}
    disputes = [
        pair for c in assessment.conflicts for pair in ((c.first, c.second), (c.second, c.first))
    ]
    return {
        one.id: CitedFinding(
            **one.model_dump(include={"id", "dimension", "claim", "quote", "confidence"}),
            **one.reference.model_dump(include={"title", "url", "publisher"}),
            source=one.reference.id,
            reference=number_of[one.id],
            confirmed_by=sorted({number_of[other] for other in one.agrees_with}),
            disputed_by=sorted({number_of[other] for own, other in disputes if own == one.id}),
        )
        for one in assessment.findings
    }


def cited_conflicts(assessment: Assessment) -> list[CitedConflict]:
    cited = cited_findings(assessment)
    return [
        CitedConflict(kind=c.kind, detail=c.detail, findings=(cited[c.first], cited[c.second]))
        for c in assessment.conflicts
    ]


def _gap(dimension: DimensionSummary) -> str:
    """A source that did not answer is never said to have found nothing."""
    searches = dimension.searches
    unanswered = dict.fromkeys(
        f"{LABELS[one.source]} {one.outcome.replace('_', ' ')}"
        for one in searches
        if not one.answered
    )
    if unanswered:
        return f"No finding, and not every source could be searched: {', '.join(unanswered)}."
    if dimension.shared:
        return "Nothing beyond what is quoted under other dimensions."
    if any(one.results for one in searches):
        return "The results held nothing on this."
    return "The searches found nothing."


def findings_part(assessment: Assessment) -> FindingsPart:
    cited = cited_findings(assessment)
    references = {
        cited[one.id].reference: NumberedReference(
            **cited[one.id].model_dump(include={"source", "title", "url", "publisher"}),
            number=cited[one.id].reference,
            found_in=one.reference.source,
        )
        for one in assessment.findings
    }
    sections = [
        Section(
            **one.model_dump(include={"id", "title", "scope", "reason"}),
            findings=[finding for finding in cited.values() if finding.dimension == one.id],
            gap=None if one.findings else _gap(one),
        )
        for one in assessment.dimensions
    ]
    return FindingsPart(dimensions=sections, references=list(references.values()))


def _weak(assessment: Assessment) -> list[str]:
    findings, weak = assessment.findings, list(assessment.reasons)
    if bare := [f"“{one.title}”" for one in assessment.dimensions if not one.findings]:
        weak.append(f"No finding of its own for {', '.join(bare)}.")
    if loose := sum(finding.confidence < _WEAK_FINDING for finding in findings):
        weak.append(f"Only loosely related to the question: {counted(loose, 'finding')}.")
    if alone := sum(not finding.agrees_with for finding in findings):
        weak.append(
            f"Not confirmed by a second publisher: {alone} of {counted(len(findings), 'finding')}."
        )
    return weak


def _failed(assessment: Assessment, searches: Sequence[SearchRecord]) -> list[str]:
    failed = []
    for source in dict.fromkeys(one.source for one in searches):
        asked = [one for one in searches if one.source == source]
        for outcome in dict.fromkeys(one.outcome for one in asked if not one.answered):
            missed = [one for one in asked if one.outcome == outcome]
            failed.append(
                f"{LABELS[source]}: {outcome.replace('_', ' ')} in {len(missed)} of "
                f"{counted(len(asked), 'search')}. {missed[0].detail}"
            )
    failed += [
        f"Dropped {counted(count, 'finding')} by the chat model: {_DROPPED[reason]}."
        for reason, count in assessment.dropped.items()
    ]
    for problem in dict.fromkeys(p for one in assessment.dimensions for p in one.problems):
        titles = (f"“{one.title}”" for one in assessment.dimensions if problem in one.problems)
        failed.append(f"Degraded, {', '.join(titles)}: {problem}")
    return failed + assessment.notes


def validation_part(assessment: Assessment, verdicts: Sequence[Verdict] = ()) -> ValidationPart:
    searches = [search for one in assessment.dimensions for search in one.searches]
    compared = "figures, dates and negations by code"
    compared += (
        f", and by the NLI model {assessment.nli_model}" if assessment.nli_model else " alone"
    )
    return ValidationPart(
        confidence=assessment.confidence,
        threshold=assessment.threshold,
        terms=assessment.terms,
        weak=_weak(assessment),
        failed=_failed(assessment, searches),
        conflicts=cited_conflicts(assessment),
        dropped=assessment.dropped,
        reviews=list(verdicts),
        checks=[
            "Code found each quote in the text that its source returned, and each number of a "
            "claim in its quote. That does not make a source right.",
            f"Conflicts were looked for in {compared}.",
            "The dimensions, with their scopes and reasons, are a plan and not findings.",
        ],
        searches=searches,
    )


def build_report(
    run_id: str,
    question: str,
    assessment: Assessment,
    recommendation: Recommendation,
    verdicts: Sequence[Verdict],
) -> Report:
    cited, validation = cited_findings(assessment), validation_part(assessment, verdicts)
    if recommendation.dropped:
        validation.failed.append(
            f"Dropped {counted(recommendation.dropped, 'reason')} by the chat model: not borne out "
            "by the findings cited."
        )
    reasoning = [
        CitedReason(
            **reason.model_dump(),
            references=sorted({cited[finding].reference for finding in reason.findings}),
        )
        for reason in recommendation.reasoning
    ]
    return Report(
        run_id=run_id,
        question=question,
        question_type=assessment.question_type,
        created_at=clock.now(),
        findings=findings_part(assessment),
        recommendation=RecommendationPart(
            **recommendation.model_dump(include={"text", "author", "note"}), reasoning=reasoning
        ),
        validation=validation,
    )

"""Whether the evidence is enough. No chat model has a say."""

from collections import Counter
from collections.abc import Collection, Sequence
from statistics import fmean

from core import text
from core.config.research import Research
from core.research.conflicts import Judge, Similarity, compare
from core.research.records import (
    Assessment,
    Dimension,
    DimensionResult,
    DimensionSummary,
    Evidence,
    Finding,
    Plan,
    Term,
)
from core.text import counted

FINDINGS_PER_DIMENSION = 3
# The matches at which a quote starts to count, and at which it plainly answers the question.
_RELEVANCE = (0.35, 0.75)
_SINGLE_SOURCE = 0.8


def _repeats(new: Finding, old: Finding) -> bool:
    """The same words from a second publisher are a second finding, since they confirm the first."""
    ours, theirs = f" {text.phrase(new.quote)} ", f" {text.phrase(old.quote)} "
    same_words = ours in theirs or theirs in ours
    return same_words and new.reference.publisher == old.reference.publisher


def _share_out(plan: Plan, results: Sequence[DimensionResult]) -> list[Finding]:
    """Dimensions take turns, and a quote stands under one only. Earlier rounds keep theirs."""
    chosen: list[Finding] = []
    order = {dimension.id: at for at, dimension in enumerate(plan.dimensions)}
    for round_ in sorted({result.round for result in results}):
        passes = sorted((r for r in results if r.round == round_), key=lambda r: order[r.dimension])
        for _ in range(FINDINGS_PER_DIMENSION):
            for result in passes:
                fresh = (f for f in result.findings if not any(_repeats(f, c) for c in chosen))
                if finding := next(fresh, None):
                    chosen.append(finding)
    return sorted(chosen, key=lambda finding: order[finding.dimension])


def weigh(
    question: str,
    plan: Plan,
    results: Sequence[DimensionResult],
    similarity: Similarity,
    judge: Judge | None,
) -> Evidence:
    findings = _share_out(plan, results)
    conflicts, agreeing = compare(findings, question, similarity, judge)

    def related(one: Finding) -> Finding:
        chose_it = {r.dimension for r in results if any(_repeats(f, one) for f in r.findings)}
        links = {
            "agrees_with": [other for own, other in agreeing if own == one.id],
            "also_for": sorted(chose_it - {one.dimension}),
        }
        return one.model_copy(update=links)

    return Evidence(findings=list(map(related, findings)), conflicts=conflicts)


def _with_confidence(finding: Finding, standing: dict[str, Finding]) -> Finding:
    """One publisher gives up to 0.8, and each of two more that say the same adds 0.1."""
    agrees_with = [other for other in finding.agrees_with if other in standing]
    others = {standing[other].reference.publisher for other in agrees_with}
    low, high = _RELEVANCE
    relevance = min(max((finding.relevance - low) / (high - low), 0), 1)
    support = _SINGLE_SOURCE + (1 - _SINGLE_SOURCE) * min(len(others), 2) / 2
    confidence = round(relevance * support, 3)
    return finding.model_copy(update={"confidence": confidence, "agrees_with": agrees_with})


def _summary(dimension: Dimension, results: Sequence[DimensionResult]) -> DimensionSummary:
    """Only its latest pass can leave it degraded."""
    passes = sorted((r for r in results if r.dimension == dimension.id), key=lambda r: r.round)
    problems = passes[-1].problems if passes else []
    return DimensionSummary(
        **dimension.model_dump(include={"id", "title", "scope", "reason"}),
        degraded=bool(problems),
        problems=problems,
        searches=[search for one in passes for search in one.searches],
    )


def _terms(
    rules: Research,
    findings: Sequence[Finding],
    dropped: int,
    disputed: int,
    dimensions: Sequence[DimensionSummary],
) -> list[Term]:
    whole = rules.weight_findings + rules.weight_coverage + rules.weight_agreement
    covered = sum(dimension.findings > 0 for dimension in dimensions)
    sharing = sum(not dimension.findings and dimension.shared > 0 for dimension in dimensions)
    halves = f"; {sharing} more only share one, and count half" if sharing else ""
    zeros = f", and {dropped} dropped that count as 0" if dropped else ""
    return [
        Term(
            name="findings",
            weight=round(rules.weight_findings / whole, 4),
            value=fmean([f.confidence for f in findings] + [0] * dropped) if findings else 0,
            basis=f"The mean of {counted(len(findings), 'finding')}{zeros}",
        ),
        Term(
            name="coverage",
            weight=round(rules.weight_coverage / whole, 4),
            value=(covered + sharing / 2) / len(dimensions),
            basis=f"A finding for {covered} of {len(dimensions)} dimensions{halves}",
        ),
        Term(
            name="agreement",
            weight=round(rules.weight_agreement / whole, 4),
            value=1 - disputed / len(findings) if findings else 0,
            basis=f"{disputed} of {counted(len(findings), 'finding')} in conflict",
        ),
    ]


def without(known: Assessment, struck: Collection[str], rules: Research) -> Assessment:
    """The assessment as it stands once these findings are struck too."""
    standing = {one.id: one for one in known.findings if one.id not in struck}
    findings = [_with_confidence(one, standing) for one in standing.values()]
    conflicts = [c for c in known.conflicts if c.first in standing and c.second in standing]
    disputed = {side for conflict in conflicts for side in (conflict.first, conflict.second)}
    counts = Counter(finding.dimension for finding in findings)
    shared = Counter(other for finding in findings for other in finding.also_for)
    dimensions = [
        one.model_copy(update={"findings": counts[one.id], "shared": shared[one.id]})
        for one in known.dimensions
    ]
    terms = _terms(rules, findings, sum(known.dropped.values()), len(disputed), dimensions)
    # Rounded as it is shown, so that nobody reads "0.70 is below 0.70".
    confidence = round(sum(term.weight * term.value for term in terms), 2)

    degraded = sum(dimension.degraded for dimension in dimensions)
    causes = {
        "no_findings": not findings and "There are no findings.",
        "conflict": len(conflicts) > rules.max_conflicts
        and f"The sources disagree: {counted(len(conflicts), 'conflict')}.",
        "degraded": degraded > rules.max_degraded
        and f"{degraded} of {len(dimensions)} dimensions could not be researched in full.",
        "low_confidence": bool(findings)
        and confidence < rules.min_confidence
        and f"Confidence is {confidence:.2f}, below {rules.min_confidence:.2f}.",
    }
    reasons = {cause: reason for cause, reason in causes.items() if reason}
    return known.model_copy(
        update={
            "confidence": confidence,
            "threshold": rules.min_confidence,
            "terms": terms,
            "cause": next(iter(reasons), None),
            "reasons": list(reasons.values()),
            "dimensions": dimensions,
            "findings": findings,
            "conflicts": conflicts,
        }
    )


def assess(
    plan: Plan,
    results: Sequence[DimensionResult],
    evidence: Evidence,
    struck: Collection[str],
    rules: Research,
) -> Assessment:
    notes = [*plan.notes, *(note for result in results for note in result.notes), *evidence.notes]
    gathered = Assessment(
        question_type=plan.question_type,
        dimensions=[_summary(dimension, results) for dimension in plan.dimensions],
        findings=evidence.findings,
        conflicts=evidence.conflicts,
        dropped=Counter(reason for result in results for reason in result.dropped),
        nli_model=evidence.nli_model,
        notes=list(dict.fromkeys(notes)),
    )
    return without(gathered, struck, rules)

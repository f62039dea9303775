"""The recommendation: a reviewer's own, the chat model's once checked, or none."""

from collections.abc import Sequence

from core.knowledge.keywords import stems
from core.models.chat import ChatError
from core.research import proposals
from core.research.consulting import Consultant
from core.research.prose import borne_out, without_marks
from core.research.records import Assessment, Finding, Reason, Recommendation, Verdict

NONE_WEIGHED = "This report weighs no recommendation."
_GROUNDED = 0.3
"""The least share of a reason's words that the findings it cites must hold."""


def _evidence(findings: Sequence[Finding], question: str) -> tuple[str, str]:
    """The quotes, and their setting. A figure in the question is no evidence for itself."""
    about = (f"{one.reference.title} {one.reference.publisher}" for one in findings)
    return "\n".join(one.quote for one in findings), "\n".join([*about, question])


def _rests_on(reason: str, findings: Sequence[Finding], question: str) -> bool:
    quotes, setting = _evidence(findings, question)
    said = stems(reason)
    grounded = len(said & stems(f"{quotes} {setting}")) >= _GROUNDED * len(said) > 0
    return grounded and borne_out(reason, quotes, setting)


def _remarks(assessment: Assessment, guidance: Sequence[str]) -> list[str]:
    place = {finding.id: n for n, finding in enumerate(assessment.findings, 1)}
    disputes = (
        f"Findings {place[c.first]} and {place[c.second]} conflict." for c in assessment.conflicts
    )
    return [*disputes, *(f"Follow the reviewer's guidance: {text}" for text in guidance)]


def recommend(
    model: Consultant | None, question: str, assessment: Assessment, verdicts: Sequence[Verdict]
) -> Recommendation:
    if verdicts and verdicts[-1].type == "edit":
        author = verdicts[-1].decided_by
        return Recommendation(
            text=verdicts[-1].text, author=author, note=f"Written by the reviewer, {author}."
        )
    findings = assessment.findings
    if not findings:
        return Recommendation(note=f"{NONE_WEIGHED} There are no findings to base one on.")
    if model is None:
        return Recommendation(note=f"{NONE_WEIGHED} It was made without a chat model.")

    guidance = [one.text for one in verdicts if one.text and one.type == "respond"]
    try:
        proposed = proposals.propose_conclusion(
            model, question, findings, _remarks(assessment, guidance)
        )
    except ChatError as error:
        return Recommendation(note=f"{NONE_WEIGHED} {error}")

    reasoning = []
    for reason in proposed.reasons:
        numbers = list(dict.fromkeys(reason.findings))
        cited = [findings[n - 1] for n in numbers if n and n <= len(findings)]
        text = without_marks(reason.text)
        if cited and len(cited) == len(numbers) and _rests_on(text, cited, question):
            reasoning.append(Reason(text=text, findings=[finding.id for finding in cited]))
    dropped = len(proposed.reasons) - len(reasoning)
    text = without_marks(proposed.recommendation)
    quotes, setting = _evidence(findings, question)
    if not (text and reasoning and borne_out(text, "\n".join([quotes, *guidance]), setting)):
        note = f"{NONE_WEIGHED} The chat model's was not borne out by the findings."
        return Recommendation(note=note, dropped=dropped)
    note = (
        f"Weighed by the chat model {model.name}. Code found its figures, names and quotations in "
        "the evidence, but cannot tell whether it follows from the findings."
    )
    return Recommendation(
        text=text, reasoning=reasoning, author=model.name, note=note, dropped=dropped
    )

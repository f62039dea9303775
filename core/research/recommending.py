"""The recommendation: a reviewer's own, the chat model's once checked, or none."""

import re
from collections.abc import Sequence

from core.knowledge.keywords import stems
from core.models.chat import ChatError
from core.research import proposals
from core.research.consulting import Consultant
from core.research.proposals import ProposedReason
from core.research.prose import inventions, without_marks
from core.research.records import Assessment, Finding, Reason, Recommendation, Verdict

NONE_WEIGHED = "This report weighs no recommendation."
_DRAFTS = 2
_GROUNDED = 0.15
"""The least share of a reason's words that the findings it cites must hold."""
_CAVEAT = re.compile(r"\b(?:evidence|sources?|findings?)\b", re.IGNORECASE)


def _evidence(findings: Sequence[Finding], question: str) -> tuple[str, str]:
    """The quotes, and their setting. A figure in the question is no evidence for itself."""
    about = (f"{one.reference.title} {one.reference.publisher}" for one in findings)
    return "\n".join(one.quote for one in findings), "\n".join([*about, question])


def _checked_reason(
    reason: ProposedReason, findings: Sequence[Finding], question: str
) -> Reason | None:
    numbers, text = list(dict.fromkeys(reason.findings)), without_marks(reason.text)
    cited = [findings[n - 1] for n in numbers if n and n <= len(findings)]
    quotes, setting = _evidence(cited, question)
    said = stems(text)
    grounded = len(said & stems(f"{quotes} {setting}")) >= _GROUNDED * len(said) > 0
    if not cited or len(cited) < len(numbers) or inventions(text, quotes, setting):
        return None
    # A remark on the evidence itself shares no word with it.
    if not (grounded or _CAVEAT.search(text)):
        return None
    return Reason(text=text, findings=[finding.id for finding in cited])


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
    remarks = _remarks(assessment, guidance)
    quotes, setting = _evidence(findings, question)
    for _ in range(_DRAFTS):
        try:
            proposed = proposals.propose_conclusion(model, question, findings, remarks)
        except ChatError as error:
            return Recommendation(note=f"{NONE_WEIGHED} {error}")
        checked = [_checked_reason(reason, findings, question) for reason in proposed.reasons]
        reasoning, dropped = [reason for reason in checked if reason], checked.count(None)
        text = without_marks(proposed.recommendation)
        invented = inventions(text, "\n".join([quotes, *guidance]), setting)
        if text and reasoning and not invented:
            break
        lacking = f"The findings lack these, so leave them out: {'; '.join(invented)}."
        remarks.append(lacking if invented else "Keep each reason to the findings that it cites.")
    else:
        note = f"{NONE_WEIGHED} The chat model's was not borne out by the findings, in two tries."
        return Recommendation(note=note, dropped=dropped)
    note = (
        f"Weighed by the chat model {model.name}. Code found its figures, names and quotations in "
        "the evidence, but cannot tell whether it follows from the findings."
    )
    return Recommendation(
        text=text, reasoning=reasoning, author=model.name, note=note, dropped=dropped
    )

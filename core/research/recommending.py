"""The recommendation: a reviewer's own, the chat model's once checked, or none."""

import re
from collections.abc import Sequence

from core.models.chat import ChatError
from core.research import proposals
from core.research.checking import invents_text
from core.research.consulting import Consultant
from core.research.figures import missing_figures
from core.research.records import Assessment, Finding, Reason, Recommendation, Verdict

NONE_WEIGHED = "This report weighs no recommendation."
# A model's own marks would pass for the report's, which code numbers.
_MARKS = re.compile(
    r"\s*[\[(](?:(?:findings?|sources?) )?#?\d{1,2}(?:(?:,| and|, and) ?\d{1,2})*[\])]", re.I
)
_MENTION = re.compile(r"\b(finding|source)(s?) #?\d{1,2}(?:(?:,| and|, and) \d{1,2})*\b(?!%)", re.I)


def _without_marks(statement: str) -> str:
    return _MENTION.sub("the evidence", _MARKS.sub("", statement)).strip()


def _borne_out(statement: str, findings: Sequence[Finding], given: str) -> bool:
    """`given` is what people wrote. Its figures may be repeated."""
    evidence = "\n".join([*(finding.quote for finding in findings), given])
    titles = "\n".join(finding.reference.title for finding in findings)
    invents = missing_figures(statement, evidence) or invents_text(statement, evidence + titles)
    return bool(statement) and not invents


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
        text = _without_marks(reason.text)
        if cited and len(cited) == len(numbers) and _borne_out(text, cited, ""):
            reasoning.append(Reason(text=text, findings=[finding.id for finding in cited]))
    dropped = len(proposed.reasons) - len(reasoning)
    text = _without_marks(proposed.recommendation)
    if not reasoning or not _borne_out(text, findings, "\n".join([question, *guidance])):
        note = f"{NONE_WEIGHED} The chat model's was not borne out by the findings."
        return Recommendation(note=note, dropped=dropped)
    note = (
        f"Weighed by the chat model {model.name}. Code checked its citations, figures and "
        "quotations, but not its judgement."
    )
    return Recommendation(
        text=text, reasoning=reasoning, author=model.name, note=note, dropped=dropped
    )

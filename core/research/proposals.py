"""The four things that the chat model may propose. Code checks each before it is used.

The calls that choose dimensions and searches never see retrieved text, and the calls that see it
can choose nothing. So no page can change the plan or the tools.
"""

import json
from collections.abc import Sequence
from typing import Annotated, Any, get_args

from pydantic import BaseModel, BeforeValidator, OnErrorOmit

from core.models.structured import Form, Schema, list_of, record_of
from core.research.consulting import Consultant
from core.research.prose import poses_as_evidence, without_marks
from core.research.questions import classify, keywords, subject_of
from core.research.records import Dimension, Finding, Plan, QuestionType
from core.sources.records import SearchRecord, SourceName
from core.sources.terms import search_terms

_TEXT = {"type": "string"}
_SOURCE_NOTES: dict[SourceName, str] = {
    "knowledge": "the client's own FAQ",
    "wikipedia": "encyclopedia articles",
    "duckduckgo": "the web",
    "hackernews": "discussions among software people",
    "arxiv": "abstracts of research papers",
    "github": "descriptions of software repositories",
}


def _one_of(count: int) -> Schema:
    return {"type": "integer", "minimum": 1, "maximum": count}


def _number(value: Any) -> int | None:
    digits = str(value).strip("[] ")
    return int(digits) if digits.isdecimal() and len(digits) < 6 else None


Line = Annotated[str, BeforeValidator(lambda value: " ".join(str(value or "").split()))]
Position = Annotated[int | None, BeforeValidator(_number)]


class _Dimension(BaseModel):
    title: Line
    scope: Line = ""
    reason: Line = ""


class _Plan(BaseModel):
    question_type: Line = ""
    dimensions: list[OnErrorOmit[_Dimension]]


class _Search(BaseModel):
    source: Line
    query: Line


class _Searches(BaseModel):
    searches: list[OnErrorOmit[_Search]]


class ProposedFinding(BaseModel):
    source: Position = None
    quote: Line = ""
    claim: Line = ""


class _Findings(BaseModel):
    findings: list[OnErrorOmit[ProposedFinding]]


class ProposedReason(BaseModel):
    text: Line = ""
    findings: list[Position] = []


class ProposedConclusion(BaseModel):
    recommendation: Line
    reasons: list[OnErrorOmit[ProposedReason]] = []


def propose_plan(model: Consultant, question: str, most: int) -> Plan:
    types = get_args(QuestionType)
    schema = record_of(
        question_type=_TEXT | {"enum": list(types)},
        dimensions=list_of(record_of(title=_TEXT, scope=_TEXT, reason=_TEXT), most),
    )
    reply = model.ask("plan", Form(_Plan, schema, 900), f"Question: {question}", most=most)
    subject, named = subject_of(question), reply.question_type.lower()
    notes: list[str] = []

    def plain(line: str, chars: int) -> str:
        line = without_marks(line[:chars])
        if poses_as_evidence(line, question):
            notes.append("A part of the plan was left out: it had a figure, link or quotation.")
            return ""
        return line

    dimensions = [
        Dimension(
            title=title,
            scope=plain(one.scope, 300),
            reason=plain(one.reason, 300),
            query=" ".join(search_terms(" ".join([subject, *keywords(title, 2)]))),
        )
        for one in reply.dimensions[: 2 * most]
        if search_terms(title := plain(one.title, 80))
    ]
    question_type = next((known for known in types if known == named), classify(question))
    return Plan(
        question_type=question_type, dimensions=dimensions, model=model.name, notes=notes[:1]
    )


def _brief(question: str, dimension: Dimension, instructions: str | None) -> str:
    lines = [f"Question: {question}", f"Dimension: {dimension.title}. {dimension.scope}"]
    return "\n".join([*lines, *([f"The reviewer asks: {instructions}"] if instructions else [])])


def propose_searches(
    model: Consultant,
    question: str,
    dimension: Dimension,
    instructions: str | None,
    sources: Sequence[SourceName],
    tried: Sequence[SearchRecord],
    most: int,
) -> list[tuple[SourceName, str]]:
    """A search of any other source than those given is left out."""
    search = record_of(source=_TEXT | {"enum": list(sources)}, query=_TEXT)
    form = Form(_Searches, record_of(searches=list_of(search, most)), 400)
    content = _brief(question, dimension, instructions)
    if tried:
        outcomes = (f"- {one.source}, {one.query}: {one.outcome}" for one in tried)
        content += "\nThese gave nothing of use, so try others:\n" + "\n".join(outcomes)
    listed = "\n".join(f"- {name}: {_SOURCE_NOTES[name]}" for name in sources)
    reply = model.ask("searches", form, content, most=most, sources=listed)
    allowed: dict[str, SourceName] = {name: name for name in sources}
    return [
        (allowed[one.source.lower()], one.query[:200])
        for one in reply.searches
        if one.source.lower() in allowed and search_terms(one.query[:200])
    ]


def propose_findings(
    model: Consultant,
    question: str,
    dimension: Dimension,
    instructions: str | None,
    passages: Sequence[tuple[str, str]],
    most: int,
) -> list[ProposedFinding]:
    """`passages` are titles with their text. As JSON, no text can pose as the next passage."""
    finding = record_of(source=_one_of(len(passages)), quote=_TEXT, claim=_TEXT)
    form = Form(_Findings, record_of(findings=list_of(finding, most)), 900)
    shown = (
        json.dumps({"source": n, "title": title, "text": body}, ensure_ascii=False)
        for n, (title, body) in enumerate(passages, 1)
    )
    content = "Passages:\n" + "\n".join(shown) + "\n\n" + _brief(question, dimension, instructions)
    return model.ask("findings", form, content, most=most).findings[: 2 * most]


def propose_conclusion(
    model: Consultant, question: str, findings: Sequence[Finding], remarks: Sequence[str]
) -> ProposedConclusion:
    reason = record_of(text=_TEXT, findings=list_of(_one_of(len(findings)), 4))
    schema = record_of(recommendation=_TEXT, reasons=list_of(reason, 4))
    shown = (
        json.dumps(
            {"finding": n, "from": finding.reference.title, "text": finding.quote},
            ensure_ascii=False,
        )
        for n, finding in enumerate(findings, 1)
    )
    content = "\n".join(["Findings:", *shown, "", *remarks, f"Question: {question}"])
    return model.ask("recommendation", Form(ProposedConclusion, schema, 700), content)

"""Which decisions each kind of review takes, and what each must come with."""

from collections.abc import Collection, Sequence

from core import limits
from core.errors import InvalidError
from core.reviews.records import ChatReview, Decision, OutsideDecision, ResearchReview

_RESEARCH_TEXTS = {
    "respond": "The guidance",
    "edit": "The recommendation",
    "rework": "The instruction",
}


def _for_chat(review: ChatReview, decision: Decision) -> Decision:
    if decision.type in {"strike", "rework"} or decision.findings or decision.dimensions:
        raise InvalidError(
            "Findings and dimensions belong to research. "
            "A chat review takes approve, edit, respond or reject."
        )
    text = (decision.text or "").strip()
    if decision.type in {"edit", "respond"}:
        text = limits.check_text(text, "The reply", limits.REPLY_CHARS)
        rewritten = "×" in text and review.draft not in text.replace("\r\n", "\n")
        if decision.type == "edit" and review.details.proposal and rewritten:
            raise InvalidError(
                "An order is placed as the customer confirmed it. Leave its summary as it is, "
                "or reject it."
            )
    elif decision.type == "reject" and text:
        text = limits.check_text(text, "The note", limits.MESSAGE_CHARS)
    elif text and text != review.draft:
        raise InvalidError("approve sends the draft as it is. To send other text, use edit.")
    else:
        text = ""
    return Decision(type=decision.type, text=text or None)


def _known(chosen: Sequence[str], known: Collection[str], what: str) -> list[str]:
    for one in chosen:
        if one not in known:
            choices = f"Choose from {', '.join(known)}." if known else "It has none."
            raise InvalidError(f"This review has no {what} {one[:40]!r}. {choices}")
    return list(dict.fromkeys(chosen))


def _for_research(review: ResearchReview, decision: Decision) -> Decision:
    kind, assessment = decision.type, review.details.assessment
    findings = _known(decision.findings, [one.id for one in assessment.findings], "finding")
    dimensions = _known(decision.dimensions, [one.id for one in assessment.dimensions], "dimension")
    if kind == "strike" and not findings:
        raise InvalidError("Choose at least one finding to strike.")
    if kind == "rework" and not review.details.reworks_left:
        raise InvalidError(
            "This run was sent back as often as research.max_reworks allows. Approve or reject it."
        )
    if kind == "rework" and not dimensions:
        raise InvalidError("Choose at least one dimension to send back.")
    if kind != "rework" and dimensions:
        raise InvalidError("Only rework sends dimensions back.")

    text = (decision.text or "").strip()
    if text or kind in {"respond", "edit"}:
        text = limits.check_text(text, _RESEARCH_TEXTS.get(kind, "The note"), limits.MESSAGE_CHARS)
    return Decision(type=kind, text=text or None, findings=findings, dimensions=dimensions)


def checked_decision(review: ChatReview | ResearchReview, decision: Decision) -> Decision:
    """The decision as it is stored."""
    if isinstance(decision, OutsideDecision):
        raise InvalidError("args, actions and dismiss belong to an outside app's review.")
    if isinstance(review, ChatReview):
        return _for_chat(review, decision)
    return _for_research(review, decision)

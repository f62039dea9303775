"""What the funnel keeps of a conversation's turns."""

from dataclasses import dataclass
from enum import IntFlag

from core.conversations.records import Result

INFORMATION = frozenset({"product_inquiry", "general_question"})
TRANSACTION = frozenset({"place_order", "create_booking"})
ROUTE_STEPS = 3
JOIN = ">"
_SMALL_TALK = frozenset({"", "greeting", "cancel"})


class Trait(IntFlag):
    """Stored, so the values stay fixed."""

    HANDLED = 1
    """Signalbox answered it, and so knows the rest."""
    PERSON = 2
    ANSWERED = 4
    """The last real question got an answer."""
    INFORMED = 8
    TRANSACTING = 16
    LED_ON = 32
    """A transaction began after a request for information."""
    TRANSACTED = 64


@dataclass(frozen=True)
class Course:
    language: str = ""
    intent: str = ""
    route: str = ""
    traits: int = Trait.HANDLED.value


def advance(course: Course, result: Result, *, asks_nothing: bool) -> Course:
    """A greeting is the first intent only until something is asked, and a guess never is.

    A bare "thanks" or "bye" gets some intent from the classifier, and `asks_nothing`.
    """
    guessed = result.action == "clarify" or result.cause == "unsure"
    intent = "" if guessed or (asks_nothing and result.agent == "reply") else result.intent or ""
    traits, steps = course.traits, course.route.split(JOIN) if course.route else []

    if result.unanswered or not (result.agent == "reply" and intent in _SMALL_TALK):
        step = result.specialist or result.agent or ""
        step = {"escalate": "human", "clarify": "clarify"}.get(result.action or "", step)
        if step and steps[-1:] != [step]:
            steps.append(step)
        traits &= ~Trait.ANSWERED.value
        if result.action in {"answer", "propose_demo"} and not result.unanswered:
            traits |= Trait.ANSWERED
    if result.action == "escalate":
        traits |= Trait.PERSON
    if intent in INFORMATION:
        traits |= Trait.INFORMED
    elif intent in TRANSACTION:
        traits |= Trait.TRANSACTING | (Trait.LED_ON if traits & Trait.INFORMED else 0)

    settled = course.intent not in _SMALL_TALK
    return Course(
        language=course.language if settled else result.language or course.language,
        intent=course.intent if settled else intent or course.intent,
        route=JOIN.join(steps[:ROUTE_STEPS]),
        traits=int(traits),
    )

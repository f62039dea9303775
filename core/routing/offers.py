"""Offering a demo, and reading the visitor's answer."""

from core.routing.affinity import to_specialist
from core.routing.facts import Route
from core.routing.view import View
from core.signals.detector import interest_score

BLOCKING = {"support", "refuse", "handoff", "cancel"}


def demo_offer(turn: View, handled: Route) -> Route | None:
    """The offer follows the handler's answer, if it has one, so the question is not ignored."""
    score, interest = interest_score(turn.signals, turn.config), turn.config.interest
    if (
        score < interest.threshold
        or turn.memory.offers >= interest.max_offers
        or turn.memory.demo_settled
        or turn.analysis.interest.refuses
        or handled.agent in {"demo", "support"}
        or turn.task
    ):
        return None
    answered = handled.action == "answer" and bool(handled.specialist or turn.fixed)
    return Route(
        action="propose_demo",
        agent="demo",
        specialist=handled.specialist if answered else None,
        reason=f"Interest is {score:g}, which reaches the threshold of {interest.threshold:g}. "
        + (handled.reason if answered else turn.finding),
        passages=handled.passages if answered else [],
        fixed=handled.fixed if answered else "",
        say=["demo_offer" if answered else "demo_offer_alone"],
        demo="offered",
        asks="demo_answer",
        unanswered=handled.unanswered,
    )


def demo_request(turn: View, reason: str) -> Route:
    asked_for = turn.sure and turn.handler == "demo"
    route = to_specialist(turn, (asked_for and turn.specialist) or "demo", reason)
    route.action, route.demo = "propose_demo", "requested"
    route.fixed = turn.fixed if asked_for else ""
    return route


def demo_declined(reason: str) -> Route:
    return Route(action="answer", agent="demo", reason=reason, say=["declined"], demo="declined")


def demo_answer(turn: View) -> Route | None:
    """To an offer, or to the question for an address that followed a request."""
    reading, task = turn.reading, turn.task
    offered = turn.memory.expecting == "demo_answer"
    if not (offered or (task and turn.kind(task.specialist) == "demo")):
        return None
    if task and task.optional:
        # A bare "no" only leaves out the detail that was asked for.
        withdraws = turn.analysis.interest.refuses and turn.sure and turn.handler == "demo"
        return demo_declined("The visitor no longer wants a demo.") if withdraws else None
    other_business = bool(turn.passages) and not reading.cue
    if reading.cue == "no" or (turn.analysis.interest.refuses and not other_business):
        return demo_declined("The visitor declined the demo.")
    if not offered:
        return None
    blocked = turn.sure and turn.handler in BLOCKING and not reading.cue
    if "email" in reading.facts and not (other_business or blocked):
        route = demo_request(turn, "The visitor left an email address for the demo.")
        return route.model_copy(update={"action": "answer", "fixed": ""})
    if reading.cue == "yes" or (reading.opens_with_yes and not (other_business or turn.sure)):
        return demo_request(turn, "The visitor accepted the demo offer.")
    return None

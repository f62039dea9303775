"""The decision on a turn: a pure function of analysis, memory and config.

Nothing here reads a clock, a database or a model, so stored turns can be replayed under any config.
"""

from dataclasses import dataclass, replace
from typing import assert_never

from core.config.schema import Config, Intent, Translated
from core.knowledge.search import Hit
from core.routing.facts import Agent, Analysis, Cause, Kept, Memory, Route
from core.signals.detector import interest_score

_BLOCKING = {"support", "refuse", "handoff", "cancel"}
# An entry that misses `knowledge.min_score` by less than this is worth an operator's look.
_DRAFT_MARGIN = 0.1
_REFUSAL = ["refuse", "can_help"]


@dataclass(frozen=True)
class _Turn:
    analysis: Analysis
    memory: Memory
    config: Config

    @property
    def name(self) -> str | None:
        best = self.analysis.classification.best
        return best.intent if best else None

    @property
    def intent(self) -> Intent:
        return self.config.intent(self.name or "")

    @property
    def sure(self) -> bool:
        return self.analysis.classification.sure(self.config)

    @property
    def follows(self) -> bool:
        return self.analysis.classification.basis == "follow_up"

    def part(self, at: int) -> "_Turn":
        """As if the message held only that request."""
        found = self.analysis.classification
        if at:
            found = found.model_copy(update={"candidates": [found.parts[at]], "basis": None})
        retrievals = self.analysis.part_retrievals
        retrieval = retrievals[at] if retrievals else self.analysis.retrieval
        changes = {"classification": found, "retrieval": retrieval}
        return replace(self, analysis=self.analysis.model_copy(update=changes))

    @property
    def passages(self) -> list[Hit]:
        least = self.config.knowledge.min_score
        return [hit for hit in self.analysis.retrieval.hits if hit.score >= least]

    def translated(self, value: Translated) -> str:
        return self.config.translate(value, self.analysis.reading.language)

    @property
    def fixed(self) -> str:
        return self.translated(self.intent.reply) if self.sure else ""

    @property
    def finding(self) -> str:
        """The first sentence of a reason."""
        found = self.analysis.classification
        if found.best is None:
            return "No intent was recognised."
        if found.layer == "rule":
            return f"A rule gives the intent “{self.name}”."
        if found.basis == "correction":
            return f"A person gave nearly the same message the intent “{self.name}”."
        if self.sure and self.follows:
            return f"The message goes on with “{self.name}” ({found.best.confidence:.0%})."
        if found.far:
            return "The message is far from every example."
        if self.sure:
            return f"The intent is “{self.name}” ({found.best.confidence:.0%})."
        return (
            f"The best guess is “{self.name}” at {found.best.confidence:.0%}, "
            f"below the {found.threshold(self.config):.0%} needed."
        )


def signals_so_far(analysis: Analysis, memory: Memory) -> list[str]:
    return sorted({*memory.signals, *(fired.signal for fired in analysis.interest.fired)})


def known_email(analysis: Analysis, memory: Memory) -> str | None:
    """Only from this conversation: a visitor_id is no proof of who is writing."""
    return analysis.reading.facts.get("email", memory.email)


def action_router(analysis: Analysis, memory: Memory, config: Config) -> Route:
    """In order: blocking intents, a demo offer, the intent's handler.

    A bare "yes", "thanks" or email address has no intent of its own, and is answered first.
    """
    turn = _Turn(analysis, memory, config)
    two_requests = bool(analysis.classification.parts)
    other, turn = (turn.part(1), turn.part(0)) if two_requests else (None, turn)
    by_rule = analysis.classification.layer == "rule"
    route = (None if by_rule else _awaited_answer(turn) or _short_answer(turn)) or _handle(turn)
    route = _back_to_the_person(turn, route) or route
    # A best guess blocks too: a likely outage report is no moment for a sales pitch.
    handlers = {one.intent.handler for one in (turn, other) if one}
    if handlers.isdisjoint(_BLOCKING | ({"demo"} if other else set())) and route.cause not in {
        "requested",
        "follow_up",
    }:
        route = _demo_offer(turn, route) or route
    _other_request(turn, other, route)
    if analysis.degraded:
        route.reason += f" Decided without {', '.join(analysis.degraded)}."
    return route


def _other_request(turn: _Turn, other: _Turn | None, route: Route) -> None:
    """Answered alongside if that takes nothing further. Else it is offered when nothing is open."""
    cancelled = turn.sure and turn.intent.handler == "cancel"
    kept = turn.memory.kept
    route.kept = None if cancelled or (kept and kept.intent == turn.name) else kept
    if other:
        second = _handle(other)
        if second.action == "answer":
            route.reason += f" It also asks about “{other.name}”, which is answered too."
            second.say = ["also_about"] if second.asks else second.say
            if not (
                second.passages and route.passages and second.passages[0].id == route.passages[0].id
            ):
                route.also = second
        else:
            route.reason += f" It also asks about “{other.name}”, which is kept for later."
            route.kept = Kept(**other.analysis.classification.parts[1].model_dump())
    if route.kept and route.action == "answer" and not route.asks:
        route.say = [key for key in route.say if key not in {"anything_else", "goodbye"}]
        route.say.append("also_asked")
        route.options = [route.kept.intent]


def _awaited_answer(turn: _Turn) -> Route | None:
    """The answer to what the assistant's last reply asked."""
    reading, expecting = turn.analysis.reading, turn.memory.expecting
    if expecting in {"demo_answer", "email"}:
        other_business = bool(turn.passages) and not reading.cue
        blocked = turn.sure and turn.intent.handler in _BLOCKING and not reading.cue
        if reading.cue == "no" or (turn.analysis.interest.refuses and not other_business):
            return _demo_declined("The visitor declined the demo.")
        if "email" in reading.facts and not (other_business or blocked):
            reason = "The visitor left an email address for the demo."
            return Route(
                action="answer", agent="demo", reason=reason, say=["demo_noted"], demo="requested"
            )
        if reading.cue == "yes" or (reading.opens_with_yes and not (other_business or turn.sure)):
            return _demo_request(turn, "The visitor accepted the demo offer.")
    if expecting == "handoff_answer" and reading.cue == "yes":
        return _handoff(turn)
    if turn.memory.options and not turn.memory.offered and reading.cue in {"yes", "no"}:
        return _unsure(turn, "The visitor chose none of the topics offered.", offer_topics=False)
    return None


def _short_answer(turn: _Turn) -> Route | None:
    cue = turn.analysis.reading.cue
    if cue == "contact":
        reason = "The visitor left an email address."
        return Route(action="answer", agent="reply", reason=reason, say=["email_noted"])
    if cue and (turn.follows or not turn.fixed):
        say = ["goodbye" if cue == "bye" else "anything_else"]
        return Route(action="answer", agent="reply", reason="The message asks nothing.", say=say)
    return None


def _back_to_the_person(turn: _Turn, route: Route) -> Route | None:
    """A person asked a question, so whatever the assistant cannot serve is the answer to it."""
    if turn.memory.expecting != "answer_for_person" or not turn.config.review.on_request:
        return None
    cue = turn.analysis.reading.cue
    fell_back = bool(route.fixed) and not turn.fixed
    if (
        cue in {"yes", "no", "contact"}
        or route.action in {"clarify", "refuse"}
        or fell_back
        or turn.follows
    ):
        reason = "The visitor is answering a question from a person."
        return Route(
            action="escalate",
            agent="human",
            reason=reason,
            cause="follow_up",
            say=["draft_follow_up"],
        )
    return None


def _demo_offer(turn: _Turn, handled: Route) -> Route | None:
    """The offer follows the handler's answer, if it has one, so the question is not ignored."""
    score = interest_score(signals_so_far(turn.analysis, turn.memory), turn.config)
    interest = turn.config.interest
    if (
        score < interest.threshold
        or turn.memory.offers >= interest.max_offers
        or turn.memory.demo_settled
        or turn.analysis.interest.refuses
        or handled.agent == "demo"
    ):
        return None
    answered = handled.action == "answer" and bool(handled.passages or turn.fixed)
    return Route(
        action="propose_demo",
        agent="demo",
        reason=f"Interest is {score:g}, which reaches the threshold of {interest.threshold:g}. "
        + (handled.reason if answered else turn.finding),
        passages=handled.passages if answered else [],
        fixed=handled.fixed if answered else "",
        say=["demo_offer" if answered else "demo_offer_alone"],
        demo="offered",
        asks="demo_answer",
    )


def _handle(turn: _Turn) -> Route:
    if turn.name is None:
        return _from_faq(turn, "knowledge")
    if not turn.sure:
        # Which topic a question falls under does not matter once the FAQ answers it.
        return _from_faq(turn, "knowledge") if turn.passages else _unsure(turn, turn.finding)

    match turn.intent.handler:
        case "handoff":
            return _handoff(turn)
        case "refuse":
            if turn.passages and turn.analysis.classification.layer != "rule":
                return _from_faq(turn, "knowledge")
            reason = f"{turn.finding} It is out of scope."
            say = [] if turn.fixed else _REFUSAL
            return Route(action="refuse", agent="refuse", reason=reason, fixed=turn.fixed, say=say)
        case "cancel":
            say = [] if turn.fixed else ["anything_else"]
            reason = f"{turn.finding} Whatever was pending is dropped."
            return Route(action="answer", agent="reply", reason=reason, fixed=turn.fixed, say=say)
        case "demo":
            if turn.analysis.interest.refuses:
                return _demo_declined(f"{turn.finding} The visitor does not want one.")
            return _demo_request(turn, f"{turn.finding} The visitor asks for a demo.")
        case "answer" | "support" as handler:
            if turn.fixed:
                reason = f"{turn.finding} It has a fixed reply."
                return Route(action="answer", agent="reply", reason=reason, fixed=turn.fixed)
            return _from_faq(turn, "support" if handler == "support" else "knowledge")
        case unknown:
            assert_never(unknown)


def _demo_request(turn: _Turn, reason: str) -> Route:
    has_email = known_email(turn.analysis, turn.memory) is not None
    fixed = turn.fixed if turn.intent.handler == "demo" else ""
    return Route(
        action="propose_demo",
        agent="demo",
        reason=reason,
        fixed=fixed,
        say=[] if fixed else ["demo_noted" if has_email else "demo_ask_email"],
        demo="requested",
        asks=None if has_email else "email",
    )


def _demo_declined(reason: str) -> Route:
    return Route(action="answer", agent="demo", reason=reason, say=["declined"], demo="declined")


def _handoff(turn: _Turn) -> Route:
    reason = "The visitor asked for a person."
    if turn.config.review.on_request:
        return Route(
            action="escalate", agent="human", reason=reason, cause="requested", say=["draft_hello"]
        )
    reason += " This client does not hand over."
    say = [] if turn.fixed else ["nobody_available"]
    return Route(action="answer", agent="reply", reason=reason, fixed=turn.fixed, say=say)


def _from_faq(turn: _Turn, agent: Agent) -> Route:
    retrieval, least = turn.analysis.retrieval, turn.config.knowledge.min_score
    if passages := turn.passages:
        reason = f"{turn.finding} The FAQ has an answer (match {passages[0].score:.2f})."
        return Route(action="answer", agent=agent, reason=reason, passages=passages)

    reason = f"{turn.finding} The FAQ has no answer"
    if retrieval.hits:
        reason += f": its closest entry matches {retrieval.hits[0].score:.2f}, below {least:g}"
    if fallback := turn.translated(turn.intent.fallback):
        return Route(action="answer", agent="reply", reason=f"{reason}.", fixed=fallback)
    if turn.name and not retrieval.has_faq and agent != "support":
        # A client with intents alone uses Signalbox as a router: the intent is the result.
        reason = f"{turn.finding} There is no FAQ or fixed reply, so the topic is acknowledged."
        return Route(
            action="answer",
            agent="reply",
            reason=reason,
            say=["acknowledge"],
            asks="handoff_answer",
        )
    if turn.config.review.on_no_answer:
        return _escalate(turn, "no_answer", f"{reason}.", "draft_no_answer")
    return Route(action="answer", agent=agent, reason=f"{reason}.", say=["no_answer"])


def _unsure(turn: _Turn, reason: str, *, offer_topics: bool = True) -> Route:
    running = turn.memory.unsure_turns + 1
    if 0 < turn.config.review.after_unsure_turns <= running:
        times = {1: "Unsure", 2: "Unsure twice running"}.get(running, f"Unsure {running} times")
        return _escalate(
            turn, "unsure", f"{times} what the visitor means. {reason}", "draft_unsure"
        )
    if turn.memory.expecting == "email":
        return Route(
            action="clarify", agent="demo", reason=reason, say=["email_again"], asks="email"
        )
    found = turn.analysis.classification
    if offer_topics and found.out_of_scope(turn.config):
        reason += " No topic is likely enough to ask about, so it is out of scope."
        return Route(action="refuse", agent="refuse", reason=reason, say=_REFUSAL, unsure=True)
    options = [one.intent for one in found.topics(turn.config) if offer_topics]
    say = ["clarify" if options else "rephrase"]
    return Route(action="clarify", agent="clarify", reason=reason, options=options, say=say)


def _escalate(turn: _Turn, cause: Cause, reason: str, draft: str) -> Route:
    least = turn.config.knowledge.min_score - _DRAFT_MARGIN
    near = [hit for hit in turn.analysis.retrieval.hits[:1] if hit.score >= least]
    return Route(
        action="escalate",
        agent="human",
        reason=reason,
        cause=cause,
        passages=near,
        say=[] if near else [draft],
    )


def remember(memory: Memory, analysis: Analysis, route: Route, message_id: int) -> Memory:
    """The memory that the next turn starts from."""
    kept = route.kept and route.kept.model_copy(
        update={"message_id": route.kept.message_id or message_id}
    )
    offered = kept if route.action == "answer" and route.options else None
    unsure = route.action == "clarify" or route.unsure
    return Memory(
        language=analysis.reading.language,
        email=known_email(analysis, memory),
        signals=signals_so_far(analysis, memory),
        offers=memory.offers + (route.demo == "offered"),
        demo_settled=memory.demo_settled or route.demo in {"requested", "declined"},
        expecting=route.asks,
        unsure_turns=memory.unsure_turns + 1 if unsure else 0,
        options=route.options,
        unclear_message_id=message_id if route.options else None,
        topic=analysis.classification.topic,
        kept=None if offered else kept,
        offered=offered,
    )

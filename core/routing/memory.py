"""What a finished turn leaves for the next."""

from core.routing.facts import Memory, Route
from core.routing.view import View


def remember(turn: View, route: Route, message_id: int) -> Memory:
    memory, language = turn.memory, turn.reading.language
    if route.agent == "guard":
        return memory.model_copy(update={"language": language})
    kept = route.kept and route.kept.model_copy(
        update={"message_id": route.kept.message_id or message_id}
    )
    offered = kept if route.action == "answer" and route.options else None
    unsure = route.agent == "clarify" or route.unsure
    facts = turn.facts | route.lead
    signals, marks = turn.counted
    return Memory(
        language=language,
        email=facts.pop("email", None),
        facts=facts,
        signals=signals,
        marks=marks,
        turns=memory.turns + 1,
        offer_turn=memory.turns + 1 if route.demo == "offered" else memory.offer_turn,
        offers=memory.offers + (route.demo == "offered"),
        demo_settled=memory.demo_settled or route.demo in {"requested", "declined"},
        expecting=route.asks,
        unsure_turns=memory.unsure_turns + 1 if unsure else 0,
        options=route.options,
        unclear_message_id=message_id if route.options else None,
        topic=memory.topic if route.continues else turn.analysis.classification.topic,
        kept=None if offered else kept,
        offered=offered,
        task=route.task,
        interrupted=route.interrupted,
        notes=route.notes or memory.notes,
        holder=route.holder,
        stalls=route.stalls,
        gist=route.gist,
    )

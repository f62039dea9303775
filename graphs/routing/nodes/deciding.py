"""The nodes in which code or a person decides."""

from langgraph.runtime import Runtime
from langgraph.types import interrupt

from core.reviews.records import Decision, outgoing_reply
from core.routing import router
from core.routing.waiting import without_offers
from graphs.routing.context import Context
from graphs.routing.names import Node
from graphs.routing.state import Channels, read_state
from graphs.stored import as_json


def action_router(state: Channels, runtime: Runtime[Context]) -> Channels:
    setting = runtime.context.setting
    with runtime.context.trace.span(Node.ACTION_ROUTER.value, "node") as span:
        analysis = read_state(state).analysis
        waits = setting.conversation.review_id
        memory = without_offers(setting.memory) if waits else setting.memory
        route = router.action_router(analysis, memory, setting.config)
        span.output = {"action": route.action, "agent": route.agent, "reason": route.reason}
        return {"route": as_json(route)}


def human_review(state: Channels, runtime: Runtime[Context]) -> Channels:
    """Runs again from its first line on resume, so nothing before the interrupt has an effect."""
    paused = read_state(state)
    assert paused.route
    assert paused.reply
    answer = interrupt({"draft": paused.reply.text, "reason": paused.route.reason})

    with runtime.context.trace.span(Node.HUMAN_REVIEW.value, "node") as span:
        decision = Decision.model_validate(answer)
        span.output = {"decision": decision.type}
        rejection = runtime.context.setting.voice().say("rejected")
        return {"outgoing": as_json(outgoing_reply(decision, paused.reply.text, rejection))}

"""The node in which the supervisor runs specialists. A new specialist changes nothing here."""

from langgraph.runtime import Runtime

from core.agents.brief import EXCHANGES_IN_PROMPT, Brief
from core.agents.supervisor import supervise
from core.config.agents import SINGLE_PROMPT
from core.deadline import Deadline
from graphs.routing.context import Context
from graphs.routing.names import Node
from graphs.routing.state import Channels, read_state
from graphs.stored import as_json


def specialist(state: Channels, runtime: Runtime[Context]) -> Channels:
    context = runtime.context
    with context.trace.span(Node.SPECIALIST.value, "node") as span:
        turn, setting = read_state(state), context.setting
        assert turn.route
        asked = turn.question.text
        gathers_facts = turn.route.agent in {"support", "demo", "transaction", "booking"}
        single = setting.config.supervisor.mode == SINGLE_PROMPT
        if (parts := turn.classification.parts) and not (gathers_facts or single):
            asked = asked[parts[0].start : parts[0].end]
        brief = Brief(
            services=context.services,
            client=setting.client,
            index=lambda: context.index,
            turn=setting.view(turn.analysis).part(0),
            route=turn.route,
            message=asked,
            history=lambda: context.history(EXCHANGES_IN_PROMPT),
            chat=context.chat,
            on_text=context.on_text,
            deadline=Deadline.after(setting.config.specialist_seconds),
            trace=context.trace,
            parent=span,
            conversation_id=setting.conversation.id,
            visitor_id=setting.conversation.visitor_id,
            message_id=turn.question.message_id,
        )
        return {"route": as_json(supervise(brief, context.pool))}

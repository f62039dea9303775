"""Running the analysis nodes side by side, each under its own deadline."""

import logging
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from langgraph.runtime import Runtime
from sqlalchemy.exc import OperationalError

from core.tracing.spans import describe_error
from graphs.routing.context import Context
from graphs.routing.names import Node
from graphs.routing.state import Channels, Question

log = logging.getLogger(__name__)

Analyse = Callable[[Question, Context], Channels]


class Step(Protocol):
    def __call__(self, state: Channels, runtime: Runtime[Context]) -> Channels: ...


def _span_output(update: Channels) -> dict[str, Any]:
    """A node's result, without visitors' text: facts go by name, and examples by id."""
    if "classification" in update:
        found = update["classification"]
        nearest = [{k: v for k, v in one.items() if k != "text"} for one in found["nearest"]]
        shown = found | dict.fromkeys(["alone", "likeness", "compound"]) | {"nearest": nearest}
        return {key: value for key, value in shown.items() if value}
    if "interest" in update:
        kept = ("signal", "similarity", "weight")
        fired = [{key: one[key] for key in kept} for one in update["interest"]["fired"]]
        return update["interest"] | {"fired": fired}
    if "reading" in update:
        return update["reading"] | {"facts": list(update["reading"]["facts"])}
    (name, value), *_ = update.items()
    return value if isinstance(value, dict) else {name: value}


def _seconds(node: Node, context: Context) -> float:
    config = context.setting.config
    asks_model = {
        Node.INTENT_CLASSIFIER: config.routing.use_model,
        Node.INTEREST_SIGNALS_DETECTOR: config.interest.use_model,
    }
    more = config.routing.model_timeout_seconds if context.chat and asks_model.get(node) else 0
    return config.routing.node_timeout_seconds + more


def _start(node: Node, analyse: Analyse, question: Question, context: Context) -> None:
    span = context.spans[node] = context.trace.begin(node.value, "node")

    def work() -> Channels:
        try:
            return analyse(question, context)
        finally:
            context.trace.finish(span)

    context.running[node] = context.pool.submit(work)


def guarded(node: Node, together: Mapping[Node, Analyse]) -> Step:
    """A failure or a missed deadline costs the turn this node's result, and nothing more.

    LangGraph times out async nodes only, so the work runs on a pool while the node waits for it.
    Whichever node comes first starts all of `together`. LangGraph then needs only one thread for
    the waiting, where it would otherwise start five in every turn.
    """

    def step(state: Channels, runtime: Runtime[Context]) -> Channels:
        context = runtime.context
        if node not in context.running:
            question = Question(**state["question"])
            for name, analyse in together.items():
                _start(name, analyse, question, context)
        running, span, seconds = context.running[node], context.spans[node], _seconds(node, context)
        try:
            update: Channels = running.result(seconds - context.trace.seconds_since(span))
        except OperationalError:
            raise
        except Exception as error:
            late = not running.done()
            running.cancel()
            context.trace.finish(span)
            span.error = f"No result within {seconds:g} s." if late else describe_error(error)
            why = "ran out of time" if late else "failed"
            log.warning("%s %s in turn %s.", node, why, context.trace.id, exc_info=not late)
            return {"degraded": [node.value]}
        span.output = _span_output(update)
        return update

    return step

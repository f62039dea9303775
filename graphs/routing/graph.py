"""The routing graph's topology."""

import logging
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from sqlalchemy.exc import OperationalError

from core.tracing.spans import describe_error
from graphs.routing.context import Context
from graphs.routing.names import Node
from graphs.routing.nodes import analysis, deciding, working, writing
from graphs.routing.state import Channels, Question

log = logging.getLogger(__name__)

Analyse = Callable[[Question, Context], Channels]
RoutingGraph = StateGraph[Channels, Context, Channels, Channels]

ANALYSIS: Mapping[Node, Analyse] = {
    Node.KNOWLEDGE_RETRIEVER: analysis.knowledge_retriever,
    Node.INTENT_CLASSIFIER: analysis.intent_classifier,
    Node.INTEREST_SIGNALS_DETECTOR: analysis.interest_signals_detector,
    Node.VISITOR_PROFILER: analysis.visitor_profiler,
    Node.THIRD_PARTY_ENRICHER: analysis.third_party_enricher,
}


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


def guarded(node: Node, analyse: Analyse) -> Step:
    """A failure or a missed deadline costs the turn this node's result, and nothing more.

    LangGraph times out async nodes only, so the work runs on a pool while the node waits for it.
    """

    def step(state: Channels, runtime: Runtime[Context]) -> Channels:
        context = runtime.context
        routing = context.setting.config.routing
        seconds = routing.node_timeout_seconds
        asks_model = {
            Node.INTENT_CLASSIFIER: routing.use_model,
            Node.INTEREST_SIGNALS_DETECTOR: context.setting.config.interest.use_model,
        }
        if context.chat and asks_model.get(node):
            seconds += routing.model_timeout_seconds
        with context.trace.span(node.value, "node") as span:
            context.spans[node] = span
            running = context.pool.submit(analyse, Question(**state["question"]), context)
            try:
                update = running.result(seconds)
            except OperationalError:
                raise
            except Exception as error:
                late = not running.done()
                running.cancel()
                span.error = f"No result within {seconds:g} s." if late else describe_error(error)
                why = "ran out of time" if late else "failed"
                log.warning("%s %s in turn %s.", node, why, context.trace.id, exc_info=not late)
                return {"degraded": [node.value]}
            span.output = _span_output(update)
            return update

    return step


def _after_writing(state: Channels) -> str:
    return Node.HUMAN_REVIEW.value if state["route"]["action"] == "escalate" else END


def wire(steps: Mapping[Node, Step], *, parallel: bool = True) -> RoutingGraph:
    """`parallel=False` chains the analysis nodes, which the benchmark compares against."""
    graph = RoutingGraph(Channels, context_schema=Context)
    for node in Node:
        graph.add_node(node.value, steps[node])
    names = [node.value for node in ANALYSIS]
    for before, name in zip([START, *names], names, strict=False):
        graph.add_edge(START if parallel else before, name)
    graph.add_edge(names if parallel else names[-1], Node.ACTION_ROUTER.value)
    graph.add_edge(Node.ACTION_ROUTER.value, Node.SPECIALIST.value)
    graph.add_edge(Node.SPECIALIST.value, Node.ANSWER_WRITER.value)
    graph.add_conditional_edges(
        Node.ANSWER_WRITER.value, _after_writing, [Node.HUMAN_REVIEW.value, END]
    )
    graph.add_edge(Node.HUMAN_REVIEW.value, END)
    return graph


def build_graph(
    analysers: Mapping[Node, Analyse] = ANALYSIS, *, parallel: bool = True
) -> RoutingGraph:
    steps: dict[Node, Step] = {
        **{node: guarded(node, analyse) for node, analyse in analysers.items()},
        Node.ACTION_ROUTER: deciding.action_router,
        Node.SPECIALIST: working.specialist,
        Node.ANSWER_WRITER: writing.answer_writer,
        Node.HUMAN_REVIEW: deciding.human_review,
    }
    return wire(steps, parallel=parallel)

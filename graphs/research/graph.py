"""The research graph's topology. Every edge is a function of checked facts and of people."""

from collections.abc import Sequence

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Send

from core.config.research import Research
from core.research.context import Context
from core.research.records import Dimension
from core.research.steps import Node
from graphs.research import nodes
from graphs.research.state import Assignment, Channels, State, read_state
from graphs.stored import as_json

ResearchGraph = StateGraph[Channels, Context, Channels, Channels]

_KEPT_FOR_THE_REPORT = 0.15
"""The share of a run's tokens that dimensions may not touch."""


def _send(
    state: State, rules: Research, dimensions: Sequence[Dimension], instructions: str | None
) -> list[Send]:
    """Tokens are shared out beforehand, so parallel branches cannot overspend together."""
    left = rules.max_tokens * (1 - _KEPT_FOR_THE_REPORT) - state.tokens
    return [
        Send(
            Node.RESEARCH_DIMENSION.value,
            Assignment(
                dimension=as_json(dimension),
                round=state.reworks,
                instructions=instructions,
                tokens=int(left / len(dimensions)),
            ),
        )
        for dimension in dimensions
    ]


def _after_gate(channels: Channels, runtime: Runtime[Context]) -> list[Send]:
    state = read_state(channels)
    return _send(state, runtime.context.rules, state.plan.dimensions, None)


def _after_validation(channels: Channels, runtime: Runtime[Context]) -> str:
    weak = read_state(channels).assessment(runtime.context.rules).cause
    return (Node.HUMAN_REVIEW if weak else Node.SYNTHESIZE).value


def _after_review(channels: Channels, runtime: Runtime[Context]) -> str | list[Send]:
    """Both ways back end: reworks are counted, and each strike removes a finding."""
    state = read_state(channels)
    verdict = state.verdicts[-1]
    if verdict.type == "rework":
        chosen = [one for one in state.plan.dimensions if one.id in verdict.dimensions]
        return _send(state, runtime.context.rules, chosen, verdict.text)
    return {"strike": Node.VALIDATE.value, "reject": END}.get(verdict.type, Node.SYNTHESIZE.value)


def build_graph() -> ResearchGraph:
    plan, gate, dimension, validate, review, synthesize = (node.value for node in Node)
    graph = ResearchGraph(Channels, context_schema=Context)
    graph.add_node(plan, nodes.classify_and_plan)
    graph.add_node(gate, nodes.plan_gate)
    graph.add_node(dimension, nodes.research_dimension, input_schema=Assignment)
    graph.add_node(validate, nodes.validate)
    graph.add_node(review, nodes.human_review)
    graph.add_node(synthesize, nodes.synthesize)
    graph.add_edge(START, plan)
    graph.add_edge(plan, gate)
    graph.add_conditional_edges(gate, _after_gate, [dimension])
    graph.add_edge(dimension, validate)
    graph.add_conditional_edges(validate, _after_validation, [review, synthesize])
    graph.add_conditional_edges(review, _after_review, [dimension, validate, synthesize, END])
    graph.add_edge(synthesize, END)
    return graph

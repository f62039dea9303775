"""The routing graph's topology."""

from collections.abc import Mapping

from langgraph.graph import END, START, StateGraph

from graphs.routing.context import Context
from graphs.routing.guarding import Analyse, Step, guarded
from graphs.routing.names import Node
from graphs.routing.nodes import analysis, deciding, working, writing
from graphs.routing.state import Channels

RoutingGraph = StateGraph[Channels, Context, Channels, Channels]

ANALYSIS: Mapping[Node, Analyse] = {
    Node.KNOWLEDGE_RETRIEVER: analysis.knowledge_retriever,
    Node.INTENT_CLASSIFIER: analysis.intent_classifier,
    Node.INTEREST_SIGNALS_DETECTOR: analysis.interest_signals_detector,
    Node.VISITOR_PROFILER: analysis.visitor_profiler,
    Node.THIRD_PARTY_ENRICHER: analysis.third_party_enricher,
}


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
        **{
            node: guarded(node, analysers if parallel else {node: analysers[node]})
            for node in analysers
        },
        Node.ACTION_ROUTER: deciding.action_router,
        Node.SPECIALIST: working.specialist,
        Node.ANSWER_WRITER: writing.answer_writer,
        Node.HUMAN_REVIEW: deciding.human_review,
    }
    return wire(steps, parallel=parallel)

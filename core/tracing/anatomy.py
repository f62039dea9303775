"""What a trace's spans show together: supersteps, the critical path, and where the time went."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from pydantic import BaseModel

from core.tracing.spans import Span

EMBEDDING_NODES = ("knowledge_retriever", "intent_classifier", "interest_signals_detector")
ANALYSIS_NODES = (*EMBEDDING_NODES, "visitor_profiler", "third_party_enricher")
GUARD = "guard"
"""It runs before the graph, and so in no superstep."""
STAGES: dict[str, list[tuple[str, ...]]] = {
    "turn": [
        (GUARD,),
        ANALYSIS_NODES,
        *[(name,) for name in ("action_router", "specialist", "answer_writer", "human_review")],
    ],
    "research": [
        ("classify_and_plan",),
        ("plan_gate",),
        ("research_dimension",),
        ("validate",),
        ("human_review",),
        ("synthesize",),
    ],
}
"""Each graph's nodes, in order. Those of one stage run side by side."""

# Starts are stored in whole microseconds.
_SLACK_US = 1


@dataclass(frozen=True)
class Stretch:
    """Work without a pause."""

    root: Span
    spans: list[Span]


@dataclass(frozen=True)
class Row:
    span: Span
    offset_ms: float
    """In working time: a wait for a person would dwarf the work."""
    depth: int
    superstep: int | None = None
    critical: bool = False


class TimeSplit(BaseModel):
    """Each moment counts once: as the model's if one was being called, else as a tool's."""

    routing_ms: float
    model_ms: float
    tools_ms: float
    waiting_ms: float

    @property
    def working_ms(self) -> float:
        return self.routing_ms + self.model_ms + self.tools_ms


def _end(span: Span) -> float:
    return span.start_us + span.duration_ms * 1000


def stretches(spans: Sequence[Span]) -> list[Stretch]:
    """A crash can leave a span without its parent, and then its time places it."""
    ordered = sorted(spans, key=lambda span: span.start_us)
    found = [Stretch(span, []) for span in ordered if span.kind == "run"]
    starts = [one.root.start_us for one in found]
    for span in ordered:
        if found and span.kind not in {"run", "wait"}:
            found[max(bisect_right(starts, span.start_us) - 1, 0)].spans.append(span)
    return found


def _covered_ms(stretch: Stretch, kinds: set[str]) -> float:
    covered, reached = 0.0, 0.0
    for span in stretch.spans:
        if span.kind in kinds:
            start = (span.start_us - stretch.root.start_us) / 1000
            end = min(start + span.duration_ms, stretch.root.duration_ms)
            covered += max(end - max(start, reached), 0)
            reached = max(reached, end)
    return covered


def time_split(spans: Sequence[Span]) -> TimeSplit:
    parts = stretches(spans)
    model = sum(_covered_ms(one, {"generation"}) for one in parts)
    calls = sum(_covered_ms(one, {"generation", "tool"}) for one in parts)
    return TimeSplit(
        routing_ms=max(sum(one.root.duration_ms for one in parts) - calls, 0),
        model_ms=model,
        tools_ms=max(calls - model, 0),
        waiting_ms=sum(span.duration_ms for span in spans if span.kind == "wait"),
    )


def _chain(siblings: Iterable[Span]) -> Iterator[Span]:
    """The one that ended last, the last to end before that one began, and so on."""
    before = float("inf")
    for span in sorted(siblings, key=_end, reverse=True):
        if _end(span) <= before:
            yield span
            before = span.start_us + _SLACK_US


def _critical(nodes: Sequence[Span], shared: Sequence[Span]) -> set[str]:
    if nodes[0].name not in {*ANALYSIS_NODES, GUARD}:
        return {span.id for span in _chain(nodes)}
    # None of these waits for another, even if it starts after that one has ended.
    last = max(nodes, key=_end)
    awaited = [one for one in shared if last.start_us <= _end(one) <= _end(last) + _SLACK_US]
    embeds = last.name in {*EMBEDDING_NODES, GUARD}
    return {last.id, *(one.id for one in awaited if embeds)}


def _rows(stretch: Stretch, worked_ms: float, numbers: Iterator[int]) -> Iterator[Row]:
    nodes = [span for span in stretch.spans if span.kind == "node"]
    children: dict[str | None, list[Span]] = defaultdict(list)
    known = {node.id for node in nodes}
    for span in stretch.spans:
        if span.kind != "node":
            children[span.parent_id if span.parent_id in known else None].append(span)

    def row(span: Span, depth: int, step: int | None, critical: bool) -> Row:
        offset = worked_ms + (span.start_us - stretch.root.start_us) / 1000
        return Row(span, offset, depth, step, critical)

    yield row(stretch.root, 0, None, False)
    loose = children[None]
    for _, grouped in groupby(nodes, lambda node: node.name in ANALYSIS_NODES or node.name):
        together = list(grouped)
        step = None if together[0].name == GUARD else next(numbers)
        end = max(map(_end, together))
        shared = [span for span in loose if span.start_us < end]
        loose = [span for span in loose if span.start_us >= end]
        critical = _critical(together, shared)
        yield from (row(span, 1, step, span.id in critical) for span in shared)
        for node in together:
            yield row(node, 1, step, node.id in critical)
            chain = {span.id for span in _chain(children[node.id]) if node.id in critical}
            yield from (row(span, 2, step, span.id in chain) for span in children[node.id])
    yield from (row(span, 1, None, False) for span in loose)


def lay_out(spans: Sequence[Span]) -> list[Row]:
    """Every span once: each call under its node, and each wait before the work that it held up."""
    rows: list[Row] = []
    worked, numbers = 0.0, iter(range(1, len(spans) + 1))
    waits = [span for span in spans if span.kind == "wait"]
    for stretch in stretches(spans):
        rows += [Row(one, worked, 0) for one in waits if one.start_us <= stretch.root.start_us]
        waits = [one for one in waits if one.start_us > stretch.root.start_us]
        rows += _rows(stretch, worked, numbers)
        worked += stretch.root.duration_ms
    return rows + [Row(one, worked, 0) for one in waits]


def path_taken(rows: Sequence[Row]) -> list[str]:
    """The first node of each superstep, after the guard."""
    nodes = (row for row in rows if row.span.kind == "node")
    return [next(step).span.name for _, step in groupby(nodes, lambda row: row.superstep)]

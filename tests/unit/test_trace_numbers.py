"""Percentiles, time splits, critical paths and comparisons, on spans made by hand."""

import random

import numpy as np
import pytest

from core.tracing import payloads
from core.tracing.anatomy import STAGES, lay_out, path_taken, time_split
from core.tracing.differences import differences, percentile_estimate, share_estimate
from core.tracing.spans import Span
from core.tracing.tallies import ERROR, Tally, Timings
from graphs.research import graph as research
from graphs.routing import graph as routing


def span(name, kind, start_ms, end_ms, parent=None):
    return Span(name, kind, parent and parent.id, start_ms * 1000, end_ms - start_ms)


def timings(times):
    found = Timings()
    for ms in times:
        found.note(ms)
    return found


@pytest.mark.parametrize("count", [1, 2, 19, 20, 5000])
def test_merged_and_stored_histograms_give_the_exact_percentiles_within_the_stated_error(count):
    rng = random.Random(count)
    times = [rng.lognormvariate(rng.choice([0, 7]), 1.5) for _ in range(count)]
    merged = Timings()
    for part in range(7):
        merged.add(Timings.model_validate_json(timings(times[part::7]).model_dump_json()))
    for percent in (1, 50, 95, 100):
        exact = np.percentile(times, percent, method="inverted_cdf")
        assert merged.percentile(percent) == pytest.approx(exact, rel=ERROR)
    assert Timings().percentile(50) is None


def test_parallel_calls_count_once_and_the_slowest_branch_is_critical():
    quick = span("research_dimension", "node", 10, 60)
    slow = span("research_dimension", "node", 11, 90)
    spans = [
        span("research", "run", 0, 100),
        span("plan_gate", "node", 0, 10),
        quick,
        slow,
        span("quick_model", "generation", 20, 50, quick),
        span("short_search", "tool", 12, 20, slow),
        span("long_search", "tool", 13, 40, slow),
        span("slow_model", "generation", 40, 80, slow),
        span("validate", "node", 90, 100),
        span("waiting_for_person", "wait", 100, 5000),
        span("resume", "run", 5001, 5021),
        span("human_review", "node", 5002, 5003),
        span("validate", "node", 5004, 5020),
    ]
    assert time_split(spans).model_dump() == {
        "routing_ms": 52,
        "model_ms": 60,
        "tools_ms": 8,
        "waiting_ms": 4900,
    }
    rows = lay_out(spans)
    assert [(row.span.name, row.superstep, row.critical, row.offset_ms) for row in rows] == [
        ("research", None, False, 0),
        ("plan_gate", 1, True, 0),
        ("research_dimension", 2, False, 10),
        ("quick_model", 2, False, 20),
        ("research_dimension", 2, True, 11),
        ("short_search", 2, False, 12),
        ("long_search", 2, True, 13),
        ("slow_model", 2, True, 40),
        ("validate", 3, True, 90),
        ("waiting_for_person", None, False, 100),
        ("resume", None, False, 100),
        ("human_review", 4, True, 101),
        ("validate", 5, True, 103),
    ]
    assert path_taken(rows)[2:] == ["validate", "human_review", "validate"]


def test_an_analysis_node_that_ended_early_is_not_critical_and_an_orphan_is_still_drawn():
    lost = span("lost", "node", 0, 0)
    spans = [
        span("turn", "run", 0, 20),
        span("visitor_profiler", "node", 1, 2),
        span("intent_classifier", "node", 3, 10),
        span("embedding", "embedding", 4, 8),
        span("search", "tool", 12, 30, lost),
    ]
    assert [(row.span.name, row.superstep, row.critical) for row in lay_out(spans)[1:]] == [
        ("embedding", 1, True),
        ("visitor_profiler", 1, False),
        ("intent_classifier", 1, True),
        ("search", None, False),
    ]
    assert time_split(spans).tools_ms == 8


@pytest.mark.parametrize(("kind", "module"), [("turn", routing), ("research", research)])
def test_the_drawn_stages_are_the_graph_s(kind, module):
    graph = module.build_graph().compile().get_graph()
    stages = [stage for stage in STAGES[kind] if stage != ("guard",)]
    assert {name for stage in stages for name in stage} == {*graph.nodes} - {"__start__", "__end__"}
    drawn = {(a, b) for at in range(1, len(stages)) for a in stages[at - 1] for b in stages[at]}
    assert drawn <= {(edge.source, edge.target) for edge in graph.edges}


def test_a_long_prompt_is_cut_and_its_short_messages_stay_whole():
    messages = [{"content": "x" * 90_000}, {"content": "y" * 20_000}, {"content": "Why?\x00"}]
    first, second, last = (one["content"] for one in payloads.capped(m=messages)["m"])
    assert first.count("x") + second.count("y") + len(last) == pytest.approx(
        payloads.MOST_CHARS, abs=2
    )
    assert (first[-25:], last) == (" [82,003 more characters]", "Why??")


def test_alike_traffic_rarely_differs_and_a_real_slowdown_shows():
    rng = random.Random(5)

    def turns(count, slower=1):
        runs = timings(slower * rng.lognormvariate(3, 0.6) for _ in range(count))
        return Tally(runs=runs, actions={"escalate": sum(rng.random() < 0.2 for _ in range(count))})

    def verdicts(before, after):
        return {one.measure: one.verdict for one in differences(before, after)}

    alike = [set(verdicts(turns(200), turns(200)).values()) for _ in range(200)]
    assert sum(one != {"unclear"} for one in alike) <= 10
    assert verdicts(turns(200), turns(200, 1.6))["Turn p50"] == "higher"
    assert set(verdicts(turns(200), turns(5, 9)).values()) == {"too_few"}
    assert percentile_estimate(turns(40).runs, 95).high is None
    estimate = share_estimate(10, 100)
    assert (estimate.low, estimate.high) == pytest.approx((0.0552, 0.1744), abs=1e-4)

"""This process's Prometheus metrics. No label holds a client, a visitor or a name from config."""

from collections.abc import Sequence

from prometheus_client import Counter, Histogram, disable_created_metrics

from core.tracing.spans import Span

disable_created_metrics()  # type: ignore[no-untyped-call]
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)

REQUESTS = Histogram(
    "signalbox_request_seconds", "API requests", ["method", "route", "status"], buckets=_SECONDS
)
_TURNS = Histogram("signalbox_turn_seconds", "Turns", ["action", "layer"], buckets=_SECONDS)
_STEPS = Histogram("signalbox_step_seconds", "Steps of turns", ["step"], buckets=_SECONDS)
_FAILED = Counter("signalbox_step_errors", "Steps that failed or ran out of time", ["step"])


def count_turn(action: str, layer: str | None, spans: Sequence[Span]) -> None:
    root = spans[0]
    _TURNS.labels(action, layer or "none").observe(root.duration_ms / 1000)
    for span in spans:
        step = span.name if span.kind == "node" and span.parent_id == root.id else span.kind
        if span is not root and step != "node":
            _STEPS.labels(step).observe(span.duration_ms / 1000)
        if span.error:
            _FAILED.labels(step).inc()

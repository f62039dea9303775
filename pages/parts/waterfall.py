"""A trace's spans as bars over the working time. A row opens in the browser, with no rerun."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import streamlit as st

from core.tracing.anatomy import Row, TimeSplit, lay_out
from core.tracing.spans import Span
from pages.parts import draw, span_details
from pages.parts.draw import safe


def style() -> None:
    st.html(Path(__file__).with_name("waterfall.css"))


def duration(ms: float | None) -> str:
    if ms is None:
        return "–"
    if ms < 1000:
        return f"{ms:.{2 if ms < 1 else 1 if ms < 100 else 0}f} ms"
    return f"{ms / 1000:.1f} s" if ms < 90_000 else draw.span_of(ms / 1000)


def _key(kind: str, label: str) -> str:
    return f'<span><i class="sb-key sb-of-{kind}"></i>{label}</span>'


def split(times: TimeSplit, *, still_waiting: bool) -> None:
    """The keys are also the waterfall's legend."""
    parts = [
        ("node", "Routing", times.routing_ms),
        ("generation", "Model", times.model_ms),
        ("tool", "Tools", times.tools_ms),
    ]
    bar = "".join(
        f'<i class="sb-of-{kind}" style="width:{ms / times.working_ms:.2%}"></i>'
        for kind, _, ms in parts
        if ms
    )
    keys = "".join(
        _key(kind, f"{label} <b>{duration(ms) if ms else 'none'}</b>")
        for kind, label, ms in [*parts, ("wait", "Waiting for a person", times.waiting_ms)]
    )
    st.html(
        f'<div class="sb-split"><span>Working <b>{duration(times.working_ms)}</b></span>'
        f'<span class="sb-share" aria-hidden="true">{bar}</span>{keys}'
        f"{'<span>so far</span>' * still_waiting}</div>"
    )


def _row(row: Row, total_ms: float) -> str:
    span = row.span
    start = min(row.offset_ms / total_ms, 1)
    width = 0 if span.kind == "wait" else min(span.duration_ms / total_ms, 1 - start)
    look = "failed" if span.error else span.kind
    mark = '<span role="img" aria-label="On the critical path">◆</span>' * row.critical
    said = span_details.gist(span)[:200]
    return (
        f'<details class="sb-span{" sb-critical" * row.critical}" data-name="{safe(span.name)}" '
        f'data-start="{row.offset_ms:.3f}" data-ms="{span.duration_ms:.3f}"><summary>'
        f'<span class="sb-name" style="margin-left:{max(row.depth - 1, 0)}rem">'
        f'{safe(span.name)}</span><span class="sb-mark">{mark}</span>'
        f'<span class="sb-track" title="Starts at {duration(row.offset_ms)}">'
        f'<i class="sb-of-{look}" style="left:{start:.2%};width:{width:.2%}"></i></span>'
        f'<span class="sb-took">{duration(span.duration_ms)}</span>'
        f'<span class="sb-gist{" sb-bad" * bool(span.error)}" dir="auto">{safe(said)}</span>'
        f"</summary>{span_details.details(span)}</details>"
    )


def _superstep(number: int | None, rows: Sequence[Row], total_ms: float) -> str:
    label = f'<span role="img" aria-label="Superstep {number}">{number}</span>' * bool(number)
    return (
        f'<div class="sb-superstep"><div class="sb-number">{label}</div>'
        f"<div>{''.join(_row(row, total_ms) for row in rows)}</div></div>"
    )


def show(spans: Sequence[Span]) -> None:
    total = sum(span.duration_ms for span in spans if span.kind == "run") or 1
    steps = groupby(lay_out(spans), lambda row: row.superstep)
    style()
    st.html(
        '<div class="sb-waterfall" role="group" aria-label="Waterfall of spans">'
        + "".join(_superstep(number, list(rows), total) for number, rows in steps)
        + '</div><div class="sb-muted">Open a row for its input and output. Nodes under one number '
        "share a superstep. ◆ marks the critical path: what the run had to wait for.</div>"
    )

"""A trace's spans as bars over the time that was spent working."""

from collections.abc import Sequence

import plotly.graph_objects as go
import streamlit as st

from core.tracing.spans import Span

_COLOURS = {"run": "#94a3b8", "node": "#0d9488", "tool": "#0ea5e9"}
_MODEL = "#6366f1"
_FAILED = "#dc2626"


def working_offsets(spans: Sequence[Span]) -> list[tuple[Span, float]]:
    """Each span's start in ms, without the wait for a person, which would dwarf the work."""
    placed, worked = [], 0.0
    runs = [span for span in spans if span.kind == "run"]
    for run, following in zip(runs, [*runs[1:], None], strict=True):
        end = following.start_us if following else float("inf")
        inside = [s for s in spans if s.kind != "wait" and run.start_us <= s.start_us < end]
        placed += [(span, worked + (span.start_us - run.start_us) / 1000) for span in inside]
        worked += run.duration_ms
    return placed


def _duration(ms: float) -> str:
    return f"{ms:.1f} ms" if ms < 1000 else f"{ms / 1000:.1f} s"


def figure(rows: Sequence[tuple[str, Span, float]]) -> go.Figure:
    """Each row is a label, a span and its offset. Plotly reads markup, so no user's text."""
    chart = go.Figure(
        go.Bar(
            orientation="h",
            y=[label for label, _, _ in rows],
            x=[span.duration_ms for _, span, _ in rows],
            base=[offset for _, _, offset in rows],
            text=[_duration(span.duration_ms) for _, span, _ in rows],
            textposition="outside",
            cliponaxis=False,
            marker_color=[_FAILED if s.error else _COLOURS.get(s.kind, _MODEL) for _, s, _ in rows],
            hovertemplate="%{y}: %{text}, from %{base:.1f} ms<extra></extra>",
        )
    )
    for _, span, offset in rows:
        if span.name == "resume":
            chart.add_vline(
                offset,
                line={"dash": "dot", "color": "#d97706", "width": 1},
                layer="below",
                annotation={"text": "waited for a person", "font_color": "#d97706"},
                annotation_position="top",
            )
    end = max(offset + span.duration_ms for _, span, offset in rows)
    chart.update_xaxes(title="Working time (ms)", range=[0, end * 1.12], showgrid=True)
    chart.update_yaxes(autorange="reversed")
    chart.update_layout(
        height=70 + 27 * len(rows),
        margin={"l": 0, "r": 10, "t": 24, "b": 0},
        barmode="overlay",
        showlegend=False,
    )
    return chart


def show(chart: go.Figure) -> None:
    st.plotly_chart(chart, config={"displayModeBar": False}, alt="Waterfall of spans")

"""Times and errors per node, and of one node over time."""

import plotly.graph_objects as go
import streamlit as st

from core.tracing.performance import Figures, Performance
from pages.measure.performance import charts
from pages.parts import draw, filters
from pages.parts.waterfall import duration

_NONE = Figures(count=0, errors=0, p50_ms=None, p95_ms=None)


def _over_time(found: Performance) -> None:
    options = {"": "Whole run"} | {name: name for name in found.total.nodes}
    node = filters.choose("Over time", "node", options, 300)
    series = [one.nodes.get(node, _NONE) if node else one.runs for one in found.periods]
    when = charts.periods(found)
    lines = (
        ("p50", [one.p50_ms for one in series], "#0d9488", "solid"),
        ("p95", [one.p95_ms for one in series], "#7c6cf6", "dash"),
    )
    times = go.Figure(
        [
            go.Scatter(x=when, y=ms, name=name, mode="lines+markers", line_color=c, line_dash=dash)
            for name, ms, c, dash in lines
        ]
    )
    times.update_yaxes(rangemode="tozero", ticksuffix=" ms", hoverformat=",.2f")
    charts.show(times, "p50 and p95 over time")
    errors = go.Bar(
        x=when,
        y=[one.errors / one.count if one.count else None for one in series],
        customdata=[f"{one.errors:,} of {one.count:,}" for one in series],
        hovertemplate="%{customdata}",
        name="With an error",
        marker_color="#e5484d",
    )
    most = max(share or 0 for share in errors.y)
    shares = go.Figure(errors).update_yaxes(tickformat=".1~%", range=[0, max(most * 1.1, 0.01)])
    charts.show(shares, "Share with an error over time", 130)


def show(found: Performance) -> None:
    table, chart = st.columns(2, gap="medium")
    with table:
        draw.table(
            ["Node", "Runs", "p50", "p95", "Errors"],
            [
                (
                    name,
                    f"{one.count:,}",
                    duration(one.p50_ms),
                    duration(one.p95_ms),
                    f"{one.errors:,}",
                )
                for name, one in found.total.nodes.items()
            ],
        )
    with chart.container(gap="xsmall"):
        _over_time(found)

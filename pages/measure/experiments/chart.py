"""The primary metric's interval, day by day."""

from datetime import date
from zoneinfo import ZoneInfo

import plotly.graph_objects as go
import streamlit as st

from core.experiments.judging import Comparison
from core.experiments.metrics import METRICS, Metric
from core.experiments.results import Results
from core.experiments.sentences import span_of, telling_lift
from pages.parts import draw

_COLOURS = ("13,148,136", "99,102,241", "217,119,6", "219,39,119")
_GREY = "#64748b"
_MOST_MARKS = 6

Point = tuple[date, float, float, float, str]


def _points(found: Results, place: int, metric: Metric, *, relative: bool) -> list[Point]:
    """A day with too little data for an interval has none."""
    points, unit = [], 100 if metric.unit == "rate" and not relative else 1
    for look in found.history:
        one = look.comparisons[place]
        middle, ends = (one.lift, one.lift_interval) if relative else (one.difference, one.interval)
        if ends and middle is not None:
            said = f"{span_of(one, metric)}, {look.visitors:,} visitors"
            points.append((look.day, middle * unit, ends.low * unit, ends.high * unit, said))
    return points


def _draw_variant(figure: go.Figure, one: Comparison, points: list[Point], colour: str) -> None:
    days, middles, lows, highs, said = zip(*points, strict=True)
    name = draw.safe(one.variant)
    figure.add_scatter(
        x=days + days[::-1],
        y=highs + lows[::-1],
        mode="lines",
        fill="toself",
        fillcolor=f"rgba({colour},.16)",
        line={"width": 0 if days[1:] else 8, "color": f"rgba({colour},.3)"},
        hoverinfo="skip",
        legendgroup=name,
        showlegend=False,
    )
    figure.add_scatter(
        x=days,
        y=middles,
        text=said,
        name=name,
        legendgroup=name,
        mode="lines" if days[7:] else "lines+markers",
        line={"color": f"rgb({colour})", "width": 2},
        hovertemplate="%{y} (%{text})",
    )


def _mark_ramps(figure: go.Figure, found: Results) -> None:
    ramps = [step for step in found.steps if step.action == "Ramped"]
    for step in ramps[-_MOST_MARKS:]:
        day = step.created_at.astimezone(ZoneInfo(found.timezone)).date().isoformat()
        figure.add_vline(day, line={"color": _GREY, "width": 1, "dash": "dot"})
        share = step.detail.removesuffix(" of visitors").rpartition(" ")[2]
        figure.add_annotation(
            x=day, y=0, yref="paper", text=share, showarrow=False, xanchor="left", font={"size": 10}
        )


def show(found: Results) -> None:
    metric, control = METRICS[found.experiment.design.metric], found.primary.arms[0].name
    tested = [one for one in found.primary.comparisons if one.interval]
    if not tested:
        draw.empty("No interval yet", "The chart begins once each arm has enough visitors.")
        return
    relative = all(map(telling_lift, tested))
    figure, ends = go.Figure(), [0.0]
    for place, one in enumerate(found.primary.comparisons):
        if points := _points(found, place, metric, relative=relative):
            _draw_variant(figure, one, points, _COLOURS[place])
            ends += points[-1][2:4]
    figure.add_hline(0, line={"color": _GREY, "width": 1.5})
    _mark_ramps(figure, found)
    # The first days' intervals are so wide that they would flatten the rest.
    room = 0.6 * (max(ends) - min(ends))
    unit = {"rate": " points", "ms": " ms", "number": ""}[metric.unit]
    figure.update_yaxes(
        tickformat="+.1~%" if relative else "+.3~r", ticksuffix="" if relative else unit
    )
    figure.update_yaxes(range=[min(ends) - room, max(ends) + room], zeroline=False)
    figure.update_xaxes(tickformat="%d %b", dtick=None if found.history[8:] else 86_400_000)
    figure.update_layout(
        height=215,
        margin=draw.NO_MARGIN,
        legend={"orientation": "h", "y": 1, "x": 1, "xanchor": "right", "bgcolor": "rgba(0,0,0,0)"},
        showlegend=True,
        hovermode="x unified",
        dragmode=False,
    )
    what = f"{'Change' if relative else 'Difference'} in {metric.label} against {control}"
    with st.container(gap="xsmall"):
        draw.muted(f"{what}. It is decided when the band is clear of zero.")
        draw.chart(figure, "The primary metric's interval, day by day")

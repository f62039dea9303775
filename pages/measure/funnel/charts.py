"""The Plotly figures. Plotly reads tags in a label, so people's names for things are escaped."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import plotly.graph_objects as go

from core.analytics.figures import Figures, Measure
from core.analytics.funnel import Funnel
from core.text import clipped
from pages.measure.funnel import cells
from pages.parts import draw

TEAL, GREY = "#0d9488", "#94a3b8"
COLOURS = (TEAL, "#6366f1", "#d97706", "#db2777", "#64748b")
_MOST_MARKS = 60
_MOST_BANDS = 2

Trace = dict[str, Any]


def label(text: str) -> str:
    return escape(clipped(text, 28), quote=False)


def tint(colour: str, opacity: float) -> str:
    return f"rgba({', '.join(map(str, bytes.fromhex(colour[1:])))}, {opacity:.2f})"


def show(traces: Sequence[Trace], description: str, height: int = 250, **layout: Any) -> None:
    usual = {
        "height": height,
        "margin": {"l": 0, "r": 0, "t": 8, "b": 8},
        "dragmode": False,
        "showlegend": False,
    }
    figure = go.Figure(traces, usual | layout)
    draw.chart(figure, description)


def axis(measure: Measure) -> dict[str, Any]:
    return {"tickformat": ".2~f" if measure == "depth" else ".1~%"}


def stages(steps: Sequence[tuple[str, int, str]], description: str) -> None:
    names, counts, colours = zip(*steps, strict=True)
    trace = {
        "type": "funnel",
        "y": names,
        "x": counts,
        "marker": {"color": colours},
        "texttemplate": "%{x:,}",
        "hovertemplate": "%{y}: %{x:,}<extra></extra>",
        "insidetextfont": {"color": "#10181d"},
        "connector": {"fillcolor": "rgba(148, 163, 184, 0.25)"},
    }
    show([trace], description)


def _line(name: str, periods: Sequence[Figures], measure: Measure, colour: str) -> list[Trace]:
    """Its band, and then the line itself."""
    known = [(one, found) for one in periods if (found := one.estimate(measure))]
    days = [str(one.first_day) for one, _ in known]
    band = {
        "x": days + days[::-1],
        "y": [found.high for _, found in known] + [found.low for _, found in reversed(known)],
        "mode": "none",
        "fill": "toself",
        "fillcolor": tint(colour, 0.15),
        "hoverinfo": "skip",
        "showlegend": False,
    }
    line = {
        "x": days,
        "y": [found.value for _, found in known],
        "name": label(name),
        "mode": "lines+markers" if len(days) < 40 else "lines",
        "line": {"color": colour},
        "hoverinfo": "text",
        "text": [
            f"{label(name)}, {one.period}: {cells.number(measure, found.value)} "
            f"({cells.interval(measure, found)})"
            for one, found in known
        ],
    }
    return [{"type": "scatter", "legendgroup": label(name)} | one for one in (band, line)]


def trend(funnel: Funnel, series: Mapping[str, Sequence[Figures]], measure: Measure) -> None:
    """Few lines have their intervals as bands. A diamond on the time axis is a publish."""
    traces = [
        trace
        for (name, periods), colour in zip(series.items(), COLOURS, strict=False)
        for trace in _line(name, periods, measure, colour)[len(series) > _MOST_BANDS :]
    ]
    publishes = funnel.publishes()[-_MOST_MARKS:]
    moments = [f"{one.at:%Y-%m-%d %H:%M}" for one in publishes]
    marks = {
        "type": "scatter",
        "x": moments,
        "y": [0.03] * len(moments),
        "yaxis": "y2",
        "mode": "markers",
        "marker": {"symbol": "diamond", "size": 10, "color": "#d97706"},
        "showlegend": False,
        "hoverinfo": "text",
        "text": [
            f"{label(one.id)} published by {label(one.author)}, {one.at:%d %b %H:%M}"
            f"<br>{escape(one.note[:80], quote=False)}"
            for one in publishes
        ],
    }
    rule = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
    dotted = {"color": "#d97706", "dash": "dot", "width": 1}
    show(
        [*traces, marks],
        f"{cells.NAMES[measure]} over time",
        xaxis={"type": "date"},
        yaxis=axis(measure) | {"rangemode": "tozero"},
        yaxis2={"overlaying": "y", "range": [0, 1], "visible": False},
        shapes=[rule | {"x0": at, "x1": at, "line": dotted} for at in moments],
        showlegend=len(series) > 1,
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom"},
    )

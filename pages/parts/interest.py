"""A conversation's interest score against the threshold."""

from html import escape
from textwrap import shorten, wrap

import plotly.graph_objects as go

from core.signals.course import Point, score_course
from pages.parts import chat, draw, session

_SCORE, _LINE, _DEMO = "#0d9488", "#d97706", "#6366f1"


def _hover(point: Point) -> str:
    lines = [*wrap(shorten(point.text, 160, placeholder="…"), 50), *map(chat.fired_by, point.fired)]
    return "<br>".join(escape(line, quote=False) for line in lines)


def chart(slug: str, ref: str) -> None:
    points = score_course(session.services(), session.actor(), slug, ref)
    if not any(one.score or one.fired for one in points):
        draw.muted("No interest signal fired in this conversation.")
        return
    places, last = list(range(1, len(points) + 1)), points[-1]
    figure = go.Figure()
    figure.add_scatter(
        x=[0.5, *places, len(points) + 0.5],
        y=[one.threshold for one in (points[0], *points, last)],
        name="Threshold",
        mode="lines",
        line={"color": _LINE, "dash": "dash", "shape": "hvh", "width": 1.5},
        hoverinfo="skip",
    )
    figure.add_scatter(
        x=places,
        y=[one.score for one in points],
        name="Score",
        mode="lines+markers",
        line={"color": _SCORE, "shape": "hv"},
        marker={"size": 8},
        text=list(map(_hover, points)),
        hovertemplate="<b>Score %{y}</b><br>%{text}<extra></extra>",
    )
    figure.add_scatter(
        x=[place for place, one in zip(places, points, strict=True) if one.demo],
        y=[one.score for one in points if one.demo],
        name="Demo proposed",
        mode="markers",
        marker={"color": _DEMO, "size": 15, "symbol": "diamond-open", "line": {"width": 2}},
        hoverinfo="skip",
    )
    top = max(1, *(max(one.score, one.threshold) for one in points))
    figure.update_xaxes(title="Visitor's message", dtick=1 + len(points) // 15, fixedrange=True)
    figure.update_yaxes(range=[-0.08 * top, 1.15 * top], fixedrange=True)
    figure.update_layout(
        height=200,
        margin=draw.NO_MARGIN,
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom"},
    )
    about = f"The interest score ends at {last.score:g}, with a threshold of {last.threshold:g}."
    draw.chart(figure, about)
    draw.facts(
        {
            f"Message {n}": "\n".join(map(chat.fired_by, one.fired))
            for n, one in enumerate(points, 1)
        }
    )

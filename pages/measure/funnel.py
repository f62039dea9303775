"""Engagement, depth and conversion for one client."""

from collections.abc import Sequence

import plotly.graph_objects as go
import streamlit as st

from core.analytics.figures import DEFINITIONS, Figures, Measure
from core.analytics.funnel import Grain, read_funnel
from pages.parts import draw, pickers, session

_RANGES: dict[str, tuple[int | None, Grain]] = {
    "7 days": (7, "day"),
    "30 days": (30, "day"),
    "90 days": (90, "week"),
    "All time": (None, "month"),
}
_PLAIN = {"displayModeBar": False}


def _percent(rate: float | None) -> str:
    return "–" if rate is None else f"{rate:.1%}"


def _decimal(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}"


def _headline(total: Figures) -> None:
    wrote = f"{total.visitors_who_wrote:,} of {total.visitors:,} visitors"
    talks = f"{total.conversations:,} conversations"
    cards: dict[Measure, tuple[str, str]] = {
        "engagement": (
            _percent(total.engagement),
            wrote if total.views_reported else "The site reports no views",
        ),
        "depth": (_decimal(total.depth), f"{total.messages:,} messages in {talks}"),
        "engaged": (_percent(total.engaged), f"{total.engaged_conversations:,} of {talks}"),
        "conversion": (_percent(total.conversion), f"{total.converted_conversations:,} of {talks}"),
    }
    for column, (name, (value, basis)) in zip(st.columns(4), cards.items(), strict=True):
        with column.container(border=True, gap=None, height="stretch"):
            st.metric(name.capitalize(), value, help=DEFINITIONS[name])
            draw.muted(basis)


def _stages(total: Figures) -> go.Figure:
    """Visitors and conversations are different units, so they get different colours."""
    stages = [
        ("Visitors who saw the chat", total.visitors, "#94a3b8"),
        ("Visitors who wrote", total.visitors_who_wrote, "#94a3b8"),
        ("Conversations", total.conversations, "#0d9488"),
        ("Engaged conversations", total.engaged_conversations, "#0d9488"),
        ("Converted conversations", total.converted_conversations, "#0d9488"),
    ][0 if total.views_reported else 1 :]
    names, counts, colours = zip(*stages, strict=True)
    figure = go.Figure(
        go.Funnel(y=names, x=counts, marker_color=colours, textinfo="value", hoverinfo="y+x")
    )
    figure.update_traces(textfont_color="#10181d", connector_fillcolor="rgba(148, 163, 184, 0.25)")
    return figure.update_layout(height=270, margin={"l": 0, "r": 0, "t": 0, "b": 0})


def _trend(periods: Sequence[Figures]) -> go.Figure:
    labels = [figures.period for figures in periods]
    converted = [figures.converted_conversations for figures in periods]
    others = [figures.conversations - figures.converted_conversations for figures in periods]
    figure = go.Figure(
        [
            go.Bar(name="Converted", x=labels, y=converted, marker_color="#0d9488"),
            go.Bar(name="Other conversations", x=labels, y=others, marker_color="#94a3b8"),
        ]
    )
    figure.update_xaxes(type="category", range=[min(0, len(labels) - 7) - 0.5, len(labels) - 0.5])
    return figure.update_layout(
        barmode="stack",
        height=270,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        legend={"orientation": "h", "y": 1.12},
    )


def page() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Funnel")
        period = st.segmented_control(
            "Period",
            list(_RANGES),
            default="30 days",
            required=True,
            key="period",
            bind="query-params",
        )
        client = pickers.client()
    days, grain = _RANGES[period]
    funnel = read_funnel(session.services(), session.actor(), client.slug, grain, days)
    if not funnel.periods:
        draw.empty(
            "No visitors in this period",
            "Messages sent through the API count here, and so do the views and conversions that "
            "the site reports. Playground chats never do.",
        )
        return

    if funnel.total.simulated:
        draw.notice("These figures include simulated demo traffic.", "info")
    _headline(funnel.total)
    left, right = st.columns(2, gap="large")
    left.plotly_chart(_stages(funnel.total), config=_PLAIN, alt="Funnel of visitors")
    right.plotly_chart(_trend(funnel.periods), config=_PLAIN, alt=f"Conversations per {grain}")
    draw.table(
        [grain.capitalize(), "Visitors", "Conversations", *map(str.capitalize, DEFINITIONS)][:-1],
        [
            (
                one.period,
                f"{one.visitors:,}",
                f"{one.conversations:,}",
                _percent(one.engagement),
                _decimal(one.depth),
                _percent(one.engaged),
                _percent(one.conversion),
            )
            for one in reversed(funnel.periods)
        ],
    )
    draw.muted(
        f"A conversation counts once, on the day it began in {funnel.timezone}. "
        "A visitor counts once per row, so the rows may add up to more than the total."
    )

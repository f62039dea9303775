"""How long reviews waited and took, which deadlines were missed, and why they were opened."""

from collections.abc import Sequence
from datetime import date

import plotly.graph_objects as go
import streamlit as st

from core.accounts.access import Right
from core.reviews.figures import DEFINITIONS, Figures, Kind, Team, read_team
from pages.measure import controls, error_rate
from pages.measure.controls import percent
from pages.parts import draw, pickers, session

_KINDS: dict[str, Kind | None] = {
    "All kinds": None,
    "Chat": "chat",
    "Research": "research",
    "Outside apps": "outside",
}
_TOP_REASONS = 8
_LEGEND = {"orientation": "h", "y": 1.18, "traceorder": "normal"}


def _time(seconds: float | None) -> str:
    return "–" if seconds is None else draw.span_of(seconds)


def _headline(now: Figures, before: Figures) -> None:
    cards = {
        "Waiting time": (
            [_time(one.waiting_p50) for one in (now, before)],
            f"Median. 90% within {_time(now.waiting_p90)}"
            if now.waiting_p90 is not None
            else "No reviews",
        ),
        "Handling time": (
            [_time(one.handling_p50) for one in (now, before)],
            f"Median of {now.handled:,}. 90% within {_time(now.handling_p90)}"
            if now.handled
            else "No decision was timed",
        ),
        "Missed deadlines": (
            [percent(one.missed_rate) for one in (now, before)],
            f"{now.missed:,} of {now.due:,} reviews",
        ),
        "Drafts approved unchanged": (
            [percent(one.unchanged_rate) for one in (now, before)],
            f"{now.unchanged:,} of {now.drafts:,} drafts",
        ),
    }
    for column, (name, (values, basis)) in zip(st.columns(4), cards.items(), strict=True):
        with column.container(border=True, gap=None, height="stretch"):
            st.metric(name, values[0], help=DEFINITIONS[name])
            draw.muted(f"{basis}\nPeriod before: {values[1]}")


def _counts(now: Figures, before: Figures) -> None:
    parts = [f"{now.opened:,} opened ({before.opened:,} in the period before)"]
    parts.append(f"{now.decided:,} decided by a person")
    if now.rejected_at_deadline:
        parts.append(f"{now.rejected_at_deadline:,} rejected at the deadline")
    parts.append(f"{now.still_waiting:,} still waiting")
    if now.still_waiting:
        parts[-1] += f", the oldest for {_time(now.longest_still_waiting)}"
    draw.notice(" · ".join(parts), "plain")


def _by_day(days: Sequence[Figures]) -> tuple[go.Figure, go.Figure]:
    labels = [f"{date.fromisoformat(one.name):%d %b}" for one in days]
    on_time, late = [one.due - one.missed for one in days], [one.missed for one in days]
    opened = [one.opened for one in days]
    counts = go.Figure(
        [
            go.Bar(name="Decided on time", x=labels, y=on_time, marker_color="#0d9488"),
            go.Bar(name="Late", x=labels, y=late, marker_color="#d97706"),
            go.Scatter(name="Opened", x=labels, y=opened, marker={"color": "#818cf8", "size": 4}),
        ]
    )
    waits = go.Figure(
        [
            go.Scatter(
                name=name,
                x=labels,
                y=[None if one is None else round(one / 60, 1) for one in seconds],
                marker={"color": colour, "size": 5},
            )
            for name, colour, seconds in (
                ("Median", "#0d9488", [one.waiting_p50 for one in days]),
                ("90% within", "#818cf8", [one.waiting_p90 for one in days]),
            )
        ]
    )
    for figure in (counts, waits):
        figure.update_traces(mode="lines+markers", selector={"type": "scatter"})
        figure.update_xaxes(type="category", nticks=7, tickangle=0)
        figure.update_yaxes(rangemode="tozero")
        figure.update_layout(controls.LAYOUT, barmode="stack", legend=_LEGEND, hovermode="x")
    return counts, waits


def _reasons(team: Team) -> None:
    st.header("Top reasons")
    draw.table(
        ["Reason", "Reviews", "Share", "Period before"],
        [
            (
                one.label,
                f"{one.opened:,}",
                f"{one.opened / (team.total.opened or 1):.0%}",
                f"{one.opened_before:,}",
            )
            for one in team.reasons[:_TOP_REASONS]
        ],
    )


def _people(team: Team) -> None:
    st.header("By person")
    if team.people:
        draw.table(
            ["Person", "Decided", "Median handling", "90% within", "Late", "Drafts unchanged"],
            [
                (
                    one.name,
                    f"{one.decided:,}",
                    _time(one.handling_p50),
                    _time(one.handling_p90),
                    f"{one.missed:,}",
                    f"{one.unchanged:,} of {one.drafts:,}",
                )
                for one in team.people
            ],
        )
    draw.muted(
        "A late review counts for whoever decided it, who may not be why it was late."
        if session.actor().may(Right.ADMINISTER)
        else "Operators see their own row, and only admins see everybody's."
    )


def _reviews(slug: str | None) -> None:
    services, actor = session.services(), session.actor()
    with st.container(horizontal=True, vertical_alignment="center"):
        days = controls.days()
        chosen = st.selectbox(
            "Kind", _KINDS, key="kind", bind="query-params", label_visibility="collapsed", width=160
        )
        team = read_team(services, actor, slug, days, kind=_KINDS[chosen])
        real = bool(team.total.opened or team.total.due or team.total.still_waiting)
        if controls.wants_simulated(offered=team.has_simulated, has_real=real):
            team = read_team(services, actor, slug, days, kind=_KINDS[chosen], simulated=True)
        controls.download(team.csv, f"{slug or 'all'}-team.csv")
    if team.simulated:
        controls.mark_simulated()
    if not (team.total.opened or team.total.due or team.total.still_waiting):
        draw.empty("No reviews in this period", "Those from the Playground never count.")
        return
    _headline(team.total, team.before)
    _counts(team.total, team.before)
    if days > 1:
        titles = ("Reviews per day", "Minutes waited, by day of decision")
        charts = zip(st.columns(2, gap="large"), titles, _by_day(team.days), strict=True)
        for column, title, figure in charts:
            with column:
                st.header(title)
                draw.chart(figure, title)
    _reasons(team)
    _people(team)
    st.header("Definitions")
    draw.facts(
        DEFINITIONS
        | {
            "Period": f"{team.first_day:%d %b} to now, in {team.timezone}. The period before is as "
            "long, and ends at the same time of day.",
            "Left out": "The Playground, cancelled research, and what an outside app withdrew.",
        }
    )


def page() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Team")
        view = controls.view(["Reviews", "Error rate"])
        slug = pickers.client_or_all()
    if view == "Reviews":
        _reviews(slug)
    else:
        error_rate.show(slug)

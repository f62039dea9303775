"""How often automatic answers are wrong, by people's checks of a random sample."""

from collections.abc import Sequence
from datetime import date

import plotly.graph_objects as go
import streamlit as st

from core.checks.error_rate import ErrorRate, read_error_rate
from core.checks.judging import Fault
from core.checks.weighting import Estimate
from pages.measure import controls
from pages.measure.controls import percent
from pages.parts import draw, session

FAULTS: dict[Fault, str] = {
    "wrong_intent": "Wrong intent",
    "wrong_answer": "Wrong or unsupported answer",
    "needed_person": "Needed a person",
}
_ENOUGH = 10
_MUCH_UNSEEN = 0.25
_DEFINITION = (
    "Error rate: replies judged wrong ÷ replies judged right or wrong, among the answers and "
    "refusals that the assistant sent by itself. Each check is weighted by how many replies it "
    "stands for, so the rate may differ from the plain counts. The interval allows for chance, "
    "not for mistaken verdicts."
)


def _rate(one: Estimate) -> str:
    return percent(one.rate) if one.checked >= _ENOUGH else "Too few to say"


def _interval(one: Estimate) -> str:
    return f"{percent(one.low)} to {percent(one.high)}" if one.checked else "–"


def _headline(total: Estimate) -> None:
    more, uneven = total.more_needed, total.effective < 0.95 * total.checked
    cards = {
        "Error rate": (
            _rate(total),
            f"95% interval: {_interval(total)}" if total.checked else "No verdict yet",
        ),
        "Checked": (
            f"{total.checked:,}",
            f"{total.wrong:,} wrong"
            + (f". Weighted, they count as {total.effective:,.0f} checks" if uneven else ""),
        ),
        "More checks for ±2 points": (
            "–" if more is None else f"About {float(f'{more:.2g}'):,.0f}" if more else "None",
            "At the rate and weights so far" if more != 0 else "The interval is that narrow",
        ),
    }
    for column, (name, (value, basis)) in zip(st.columns(3), cards.items(), strict=True):
        with column.container(border=True, gap=None, height="stretch"):
            st.metric(name, value)
            draw.muted(basis)


def _caveats(report: ErrorRate) -> None:
    total, notes = report.total, []
    if total.skipped or total.cant_tell:
        notes.append(
            f"Left out: {total.skipped:,} skipped and {total.cant_tell:,} “can't tell”. If all of "
            f"those were right the rate would be {percent(total.rate_if_undecided_right)}, and if "
            f"all were wrong {percent(total.rate_if_undecided_wrong)}."
        )
    if total.unchecked:
        notes.append(
            f"Not checked: {total.unchecked:,}. The order is random, so that widens the interval "
            "but favours no verdict."
        )
    if notes:
        draw.muted("\n".join(notes))
    warnings = []
    if (total.unseen_share or 0) >= _MUCH_UNSEEN:
        warnings.append(
            f"{total.unseen_share:.0%} of the replies are from days of which nothing was checked. "
            "If those days were different, the rate does not show it."
        )
    if missing := [one.name for one in report.clients if not one.checked]:
        warnings.append(f"Without a verdict, and so not in the rate: {', '.join(missing)}.")
    if warnings and total.checked:
        draw.notice(" ".join(warnings), "warn")


def _trend(periods: Sequence[Estimate]) -> go.Figure:
    rates = [one.rate or 0 for one in periods]
    figure = go.Figure(
        go.Scatter(
            x=[f"{date.fromisoformat(one.name):%d %b}" for one in periods],
            y=rates,
            mode="markers",
            marker={"color": "#0d9488", "size": 9},
            cliponaxis=False,
            error_y={
                "array": [(one.high or 0) - at for one, at in zip(periods, rates, strict=True)],
                "arrayminus": [at - (one.low or 0) for one, at in zip(periods, rates, strict=True)],
            },
            hovertext=[f"{_rate(p)} ({_interval(p)}), {p.checked:,} checked" for p in periods],
            hoverinfo="text",
        )
    )
    figure.update_xaxes(type="category").update_yaxes(tickformat=".0%", rangemode="tozero")
    return figure.update_layout(controls.LAYOUT)


def _table(what: str, estimates: Sequence[Estimate]) -> None:
    draw.table(
        [what, "Checked", "Wrong", "Error rate", "95% interval"],
        [(e.name, f"{e.checked:,}", f"{e.wrong:,}", _rate(e), _interval(e)) for e in estimates],
    )


def _mistakes(report: ErrorRate) -> None:
    st.header("Latest wrong replies")
    for one in report.mistakes:
        with st.container(key=f"row-{one.turn_id}"):
            about, said, link = st.columns([3, 4, 1.4], vertical_alignment="center")
        with about:
            draw.muted(f"{one.day:%d %b} · {one.client} · {FAULTS[one.fault]}")
        with said:
            draw.text(one.text, clip=True)
        with link:
            session.link("Traces", "Open the trace", trace=one.turn_id)


def show(slug: str | None) -> None:
    services, actor = session.services(), session.actor()
    with st.container(horizontal=True, vertical_alignment="center"):
        days = controls.days()
        report = read_error_rate(services, actor, slug, days)
        if controls.wants_simulated(offered=report.has_simulated, has_real=bool(report.clients)):
            report = read_error_rate(services, actor, slug, days, simulated=True)
        controls.download(report.csv, f"{slug or 'all'}-error-rate.csv")
    if report.simulated:
        controls.mark_simulated()
    if not report.clients:
        draw.empty(
            "Too few to say",
            "No reply of this period was drawn for a check. “Share of answers checked”, under "
            "Config → Reviews, says how many are, and operators judge them on the Checks page.",
        )
        return
    _headline(report.total)
    _caveats(report)
    if report.total.checked:
        left, right = st.columns([3, 2], gap="large")
        with left:
            st.header(f"By {report.grain}, with 95% intervals")
            if enough := [one for one in report.periods if one.checked >= _ENOUGH]:
                alt = f"Error rate per {report.grain}"
                draw.chart(_trend(enough), alt)
            if len(enough) < len(report.periods):
                draw.muted(f"A {report.grain} is drawn once it has {_ENOUGH} verdicts.")
        with right:
            st.header("What was wrong")
            counts = [(label, f"{getattr(report.total, one):,}") for one, label in FAULTS.items()]
            draw.table(["Verdict", "Replies"], counts)
        left, right = st.columns(2, gap="large")
        with left:
            _table("Specialist", report.specialists)
        with right:
            _table("Client", report.clients)
    if report.mistakes:
        _mistakes(report)
    draw.muted(_DEFINITION)

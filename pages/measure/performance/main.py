"""The filters, the headline figures and the sections."""

import streamlit as st

from core.tracing.performance import Performance, only_simulated, read_performance
from core.tracing.rollups import MOST_TOLD
from core.tracing.tallies import ERROR
from core.usage.metering import money
from pages.measure.performance import before_after, layers, nodes, spend
from pages.parts import draw, filters, pickers, session, trace_list
from pages.parts.waterfall import duration

_PERIODS = {7: "7 days", 1: "24 hours", 30: "30 days", 90: "90 days"}
_SECTIONS = ("Nodes", "Cost", "Cascade", "Slowest", "Before and after")


def _headline(found: Performance, noun: str) -> None:
    runs = found.total.runs
    figures = {
        noun: f"{runs.count:,}",
        "p50": duration(runs.p50_ms),
        "p95": duration(runs.p95_ms),
        "With an error": f"{runs.errors / runs.count:.1%}",
        "Tokens": f"{sum(one.tokens for one in found.spend):,}",
        "Cost": money(sum(one.cost for one in found.spend)),
    }
    if found.spend and all(one.unpriced_calls == one.calls for one in found.spend):
        figures["Cost"] = "No price"
    for column, (label, value) in zip(st.columns(len(figures)), figures.items(), strict=True):
        column.metric(label, value)


def _section() -> str:
    wanted = st.query_params.get("section")
    current = wanted if wanted in _SECTIONS else _SECTIONS[0]
    choice = st.segmented_control(
        "Section",
        _SECTIONS,
        default=current,
        required=True,
        label_visibility="collapsed",
        key=f"performance-{current}",
    )
    if choice != current:
        session.keep_in_url("section", choice)
        st.rerun()
    return current


def page() -> None:
    services, actor = session.services(), session.actor()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Performance")
        slug = pickers.client_or_all()
        kind = filters.choose("Kind", "kind", trace_list.KINDS, 150)
        usual = "simulated" if only_simulated(services, actor, slug) else "real"
        traffic = filters.choose("Traffic", "traffic", trace_list.TRAFFIC, 135, usual)
        days = filters.choose("Period", "days", _PERIODS, 120)
    if traffic != "real":
        draw.notice(
            f"{trace_list.TRAFFIC[traffic]} traffic only. No real visitor is in it.", "info"
        )
    section = _section()
    if section == "Before and after":
        if kind == "turn":
            before_after.show(slug, days, traffic)
        else:
            draw.empty("Only chat turns are compared", "They record their config's versions.")
        return

    found = read_performance(services, actor, slug, days=days, kind=kind, traffic=traffic)
    if found.uncounted:
        many = f"{'At least ' * (found.uncounted == MOST_TOLD)}{found.uncounted:,}"
        draw.notice(f"{many} runs are still being counted, newest first.", "plain")
    if not found.total.runs.count:
        draw.empty(
            f"No {traffic} {trace_list.KINDS[kind].lower()} in this period",
            "Real, playground and simulated traffic are counted apart. Choose under Traffic.",
        )
        return
    _headline(found, trace_list.KINDS[kind])
    if section == "Nodes":
        nodes.show(found)
    elif section == "Cost":
        spend.show(found)
    elif section == "Cascade":
        layers.show(found)
    else:
        trace_list.show(found.slowest)
    draw.muted(
        f"Times leave out waits for a person. Percentiles are within {ERROR:.0%} of the exact "
        "value. Hours and days are in UTC."
    )

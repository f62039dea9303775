"""The list of traces, or the one that the URL names."""

import streamlit as st

from core.tracing import exports
from core.tracing.listing import list_traces
from core.tracing.rollups import RunKind, Traffic
from pages.operate.traces import trace
from pages.parts import draw, filters, pickers, session, trace_list

_LISTED = 25
_KINDS: dict[RunKind | None, str] = {None: "All"}
_KINDS.update(trace_list.KINDS.items())
_TRAFFIC: dict[Traffic | None, str] = {None: "All"}
_TRAFFIC.update(trace_list.TRAFFIC.items())
_SLOWER = {0: "Any", 100: "Over 100 ms", 1_000: "Over 1 s", 5_000: "Over 5 s", 30_000: "Over 30 s"}
_FILTERS = ("client", "kind", "traffic", "errors", "slower", "before")


def _losses() -> None:
    if lost := exports.read_losses(session.services(), session.actor()):
        draw.notice(
            f"Exports to Langfuse in the last {exports.KEPT_DAYS} days: {lost.failed:,} failed and "
            f"{lost.dropped:,} dropped. The latest, {draw.since(lost.latest)} ago: {lost.reason} "
            "The traces here are whole.",
            "warn",
        )


def _list() -> None:
    st.title("Traces")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        slug = pickers.client_or_all(lambda: session.keep_in_url("before", None))
        kind = filters.choose("Kind", "kind", _KINDS)
        traffic = filters.choose("Traffic", "traffic", _TRAFFIC)
        failed = filters.choose("Errors", "errors", {0: "Any", 1: "With an error"})
        slower = filters.choose("Working time", "slower", _SLOWER)
    _losses()
    before = st.query_params.get("before")
    found = list_traces(
        session.services(),
        session.actor(),
        slug,
        kind=kind,
        traffic=traffic,
        failed=bool(failed),
        slower_than_ms=slower,
        before=before,
        limit=_LISTED + 1,
    )
    if found:
        trace_list.show(found[:_LISTED], **_kept())
    elif _kept():
        draw.empty("No trace matches", "Loosen a filter.")
    else:
        draw.empty("No turns yet", "Send a message in the Playground, and its trace appears here.")
    with st.container(horizontal=True):
        if before:
            st.button("Newest", on_click=session.keep_in_url, args=("before", None))
        if found[_LISTED:]:
            last = found[_LISTED - 1].trace_id
            st.button("Older", on_click=session.keep_in_url, args=("before", last))


def _kept() -> dict[str, str]:
    return {name: st.query_params[name] for name in _FILTERS if name in st.query_params}


def page() -> None:
    if wanted := st.query_params.get("trace"):
        trace.show(wanted, _kept())
    else:
        _list()

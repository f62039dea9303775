"""Traces as rows that each link to their page."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from core.text import counted
from core.tracing.listing import Summary
from core.tracing.rollups import RunKind, Traffic
from core.usage.metering import money
from pages.parts import draw, session
from pages.parts.draw import Tag, safe
from pages.parts.waterfall import duration

KINDS: dict[RunKind, str] = {"turn": "Chat turns", "research": "Research runs"}
TRAFFIC: dict[Traffic, str] = {"real": "Real", "playground": "Playground", "simulated": "Simulated"}


def _tags(trace: Summary) -> list[Tag]:
    tags: list[tuple[Tag, object]] = [
        (("Error", "bad"), trace.failed),
        (("Research", "plain"), trace.kind == "research"),
        (("Simulated", "info"), trace.traffic == "simulated"),
        (("Playground", "plain"), trace.traffic == "playground"),
        ((f"Waited {duration(trace.waited_ms)}", "warn"), trace.waited_ms),
        ((counted(trace.tokens, "token"), "plain"), trace.tokens),
        ((f"Cost {money(trace.cost)}", "plain"), trace.cost),
    ]
    return [tag for tag, holds in tags if holds]


def show(traces: Sequence[Summary], **query: str) -> None:
    """`query` goes along in each link."""
    st.html(Path(__file__).with_name("trace_list.css"))
    with st.container(gap=None, key="traces"):
        for trace in traces:
            tags = "".join(draw.tag(*one) for one in _tags(trace))
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                when = draw.local(trace.started_at, "%d %b %H:%M:%S")
                session.link("Traces", when, trace=trace.trace_id, **query)
                st.html(
                    f'<div class="sb-trace"><span>{safe(trace.client)}</span>'
                    f'<span dir="auto">{safe(trace.text[:300])}</span><span>{tags}</span>'
                    f"<span>{duration(trace.working_ms)}</span></div>"
                )

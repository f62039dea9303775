"""Which processes run, and what waits for them."""

import streamlit as st

from core.processes.backlog import backlog
from core.processes.beats import living
from pages.parts import draw, session

_QUEUES = {
    "messages": "Messages being answered",
    "reviews": "Reviews",
    "research": "Research runs",
    "jobs": "Jobs not yet started",
    "deliveries": "Deliveries, retries included",
}


def page() -> None:
    st.title("System")
    if session.actor().covers(None):
        _figures()
    else:
        draw.empty("This page is about all clients", "Your account is limited to some of them.")


@st.fragment(run_every=5)
def _figures() -> None:
    services = session.services()
    waiting, running = backlog(services, session.actor()), living(services)
    if not any(process.works for process in running):
        draw.notice(
            "No worker is running, so research, jobs, deadlines and deliveries wait. "
            "Start one with: signalbox serve --part worker",
            "bad",
        )
    st.subheader("Processes")
    draw.muted(f"They share one {'PostgreSQL' if services.db.postgres_url else 'SQLite'} database.")
    draw.table(
        ["Part", "Name", "Running for", "Host"],
        [(one.part, one.name, draw.since(one.started_at), one.host) for one in running],
    )
    st.subheader("Waiting")
    draw.table(
        ["Work", "Items", "Oldest"],
        [
            (_QUEUES[name], f"{one.count:,}", draw.span_of(one.oldest_seconds) if one.count else "")
            for name, one in waiting.items()
        ],
    )

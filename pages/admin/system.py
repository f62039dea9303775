"""Which processes run, what waits for them, and what is set up."""

import streamlit as st

from core.processes.backlog import backlog
from core.processes.beats import living
from core.tracing.exports import is_exporting
from pages.parts import draw, session

_QUEUES = {
    "messages": "Messages being answered",
    "reviews": "Reviews",
    "research": "Research runs",
    "jobs": "Jobs not yet started",
    "deliveries": "Deliveries, retries included",
}


_PARTS = {"all": "Console, API and worker", "console": "Console", "api": "API", "worker": "Worker"}


def page() -> None:
    st.title("System")
    if session.actor().covers(None):
        work, setup = st.columns([3, 2], gap="large")
        with work:
            _figures()
        with setup:
            _setup()
    else:
        draw.empty("This page is about all clients", "Your account is limited to some of them.")


def _setup() -> None:
    settings = session.services().settings
    st.subheader("Set up in this process")
    draw.table(
        ["What", "State"],
        [
            ("Chat model", settings.model or "None, so answers are quoted"),
            ("Email", f"From {settings.smtp_from}" if settings.smtp_url else "Off"),
            ("Langfuse", "On" if is_exporting(settings) else "Off"),
            ("Public address", settings.public_url or "Not set"),
            ("Data folder", settings.home),
        ],
    )
    draw.muted("To try the database, the models and Langfuse, run: signalbox doctor")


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
        ["Runs", "Name", "Up for", "Host"],
        [(_PARTS[one.part], one.name, draw.since(one.started_at), one.host) for one in running],
    )
    st.subheader("Waiting")
    draw.table(
        ["Work", "Items", "Oldest"],
        [
            (_QUEUES[name], f"{one.count:,}", draw.span_of(one.oldest_seconds) if one.count else "")
            for name, one in waiting.items()
        ],
    )

"""On every page, for whoever works on reviews: counts in the navigation, and alerts."""

from pathlib import Path

import streamlit as st

from core.accounts.access import Right
from core.checks.judging import count_waiting
from core.conversations.holds import held_by
from core.reviews.queue import count_queue
from pages.parts import session
from pages.parts.surface import component

_POLL_SECONDS = 4


@st.fragment(run_every=_POLL_SECONDS)
def bell() -> None:
    services, actor = session.services(), session.actor()
    if actor.may(Right.REVIEW):
        queue = count_queue(services, actor)
        counts = {
            "inbox": queue.waiting,
            "checks": count_waiting(services, actor),
            "conversations": sum(hold.unanswered > 0 for hold in held_by(services, actor)),
        }
        component(Path(__file__).with_name("bell.js"))(
            key="bell",
            data={"counts": counts, "newest": queue.newest or "", "assigned": queue.assigned},
        )

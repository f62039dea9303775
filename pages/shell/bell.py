"""On every page, for whoever works on reviews: counts in the navigation, and alerts."""

from pathlib import Path

import streamlit as st

from core.accounts.access import Right
from core.reviews.queue import count_queue
from pages.parts import session
from pages.parts.surface import component

_POLL_SECONDS = 4


@st.fragment(run_every=_POLL_SECONDS)
def bell() -> None:
    services, actor = session.services(), session.actor()
    if actor.may(Right.REVIEW):
        queue = count_queue(services, actor)
        counts = {"inbox": queue.waiting}
        component(Path(__file__).with_name("bell.js"))(
            key="bell",
            data={"counts": counts, "newest": queue.newest or "", "assigned": queue.assigned},
        )

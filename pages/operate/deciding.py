"""What the panels of both kinds of review share: tags, the decision, and how it went."""

from collections.abc import Callable

import streamlit as st

from core.errors import SignalboxError
from core.reviews.inbox import past_tense
from core.reviews.records import ChatReview, Decision, Review
from graphs.decisions import decide
from graphs.desk import get_desk
from pages.parts import actions, chat, draw, session
from pages.parts.draw import Tag

OpenNext = Callable[[], None] | None

_CAUSES: dict[str, Tag] = {
    "requested": ("Asked for a person", "info"),
    "unsure": ("Unsure", "warn"),
    "no_answer": ("No answer", "warn"),
    "follow_up": ("Answered your question", "info"),
    "failed": ("Assistant failed", "bad"),
    "stalled": ("No progress", "warn"),
    "unsupported": ("Not in its sources", "bad"),
    "no_findings": ("No findings", "warn"),
    "conflict": ("Conflict", "warn"),
    "degraded": ("Degraded", "warn"),
    "low_confidence": ("Weak evidence", "warn"),
}


def tags(review: Review) -> list[Tag | None]:
    summed_up = isinstance(review, ChatReview) and review.details.summary
    return [
        ("Support case", "warn") if summed_up else _CAUSES[review.cause],
        ("Overdue", "bad") if review.overdue and review.status == "pending" else None,
        ("Error", "bad") if review.error else None,
        chat.channel_tag(review.channel)
        if isinstance(review, ChatReview)
        else ("Research", "info"),
    ]


def submit(review: Review, decision: Decision) -> None:
    if st.session_state.get("decided") == review.id:
        return  # The second half of a double click.
    try:
        decide(get_desk(), session.actor(), review.id, decision, review.version)
    except SignalboxError as error:
        failed = "Not sent." if isinstance(review, ChatReview) else "Not decided."
        actions.leave_notice("decision", f"{failed} {error}", "bad")
    else:
        st.session_state.pop("reviewing", None)
        st.session_state["decided"] = review.id


def shows_choices(review: Review) -> bool:
    """Still true when somebody else has just decided, so that typed text is not lost."""
    if review.status == "pending":
        st.session_state["reviewing"] = review.id
    return bool(st.session_state.get("reviewing") == review.id)


def outcome(review: Review, effect: str, open_next: OpenNext) -> None:
    actions.show_notice("decision")
    if review.error:
        draw.notice(review.error, "bad")
    if review.decision:
        if review.decision == "reject" and review.decision_text:
            effect += f" Note: {review.decision_text}"
        with st.container(horizontal=True, vertical_alignment="center"):
            draw.notice(f"{review.decided_by} {past_tense(review)} this. {effect}", "good")
            # Not opened by itself: the second half of a double click would approve it unseen.
            if open_next:
                st.button("Next review", type="primary", on_click=open_next, shortcut="N")

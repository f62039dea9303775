"""One review: why it stopped, what was said, and the decision."""

from collections.abc import Callable

import streamlit as st

from core.conversations.history import read_transcript
from core.errors import SignalboxError
from core.reviews.inbox import PAST_TENSE
from core.reviews.records import Decision, DecisionType, Review
from graphs.desk import get_desk
from graphs.routing.chat import decide
from pages.parts import actions, chat, draw, session
from pages.parts.draw import Tag

_CAUSES: dict[str, Tag] = {
    "requested": ("Asked for a person", "info"),
    "unsure": ("Unsure", "warn"),
    "no_answer": ("No answer", "warn"),
    "follow_up": ("Answered your question", "info"),
    "failed": ("Assistant failed", "bad"),
}


def review_tags(review: Review) -> list[Tag]:
    tags = [_CAUSES[review.cause]]
    if review.overdue and review.status == "pending":
        tags.append(("Overdue", "bad"))
    if review.error:
        tags.append(("Error", "bad"))
    return tags


def _decide(review: Review, kind: DecisionType, field: str) -> None:
    if st.session_state.get("decided") == review.id:
        return  # The second half of a double click.
    text = st.session_state[field]
    if kind == "approve" and text.strip() != review.draft.strip():
        kind = "edit"
    try:
        decision = Decision(type=kind, text=None if kind == "approve" else text)
        decide(get_desk(), session.actor(), review.id, decision, review.version)
    except SignalboxError as error:
        actions.leave_notice("decision", f"Not sent. {error}", "bad")
    else:
        st.session_state.pop("reviewing", None)
        st.session_state["decided"] = review.id


def _choice(review: Review, kind: DecisionType, label: str, button: str, value: str = "") -> None:
    field = f"{kind}-text-{review.id}"
    # Not in a form, so that a half-written reply is kept while another review or page is open.
    st.text_area(label, value, key=field, height=96, persist_state="session")
    # With the version in its key, a click meant for what was on screen before a new message
    # arrived matches no button, and decides nothing.
    st.button(
        button,
        key=f"{kind}-{review.id}-{review.version}",
        type="secondary" if kind == "reject" else "primary",
        on_click=_decide,
        args=(review, kind, field),
        disabled=review.status != "pending",
    )


def _decisions(review: Review) -> None:
    draft, own, reject = st.tabs(["Draft", "Respond", "Reject"], key=f"tabs-{review.id}")
    with draft:
        label = "Send it as it is, or edit it first"
        if review.details.citations:
            label = (
                "This is the nearest FAQ entry, and may not answer the question. Check or edit it"
            )
        _choice(review, "approve", label, "Approve and send", review.draft)
    with own:
        _choice(review, "respond", "Your own reply, in place of the draft", "Send reply")
    with reject:
        label = "The visitor gets this client's standard refusal. Note for the team (optional)"
        _choice(review, "reject", label, "Reject")


def _notices(review: Review, open_next: Callable[[], None] | None) -> None:
    actions.show_notice("decision")
    if review.error:
        draw.notice(review.error, "bad")
    if review.decision:
        sent = "The reply went out." if review.status == "done" else "The reply is on its way."
        if review.decision == "reject" and review.decision_text:
            sent += f" Note: {review.decision_text}"
        with st.container(horizontal=True, vertical_alignment="center"):
            draw.notice(f"{review.decided_by} {PAST_TENSE[review.decision]} this. {sent}", "good")
            # Not opened by itself: the second half of a double click would approve it unseen.
            if open_next:
                st.button("Next review", type="primary", on_click=open_next, shortcut="N")
    elif review.version > 1:
        more = "another message" if review.version == 2 else f"{review.version - 1} more messages"
        draw.notice(f"The visitor has sent {more} while waiting.", "info")


def panel(review: Review, open_next: Callable[[], None] | None) -> None:
    transcript = read_transcript(
        session.services(), session.actor(), review.client, review.conversation_ref
    )
    with st.container(gap="xsmall"):
        asked = review.message if len(review.message) <= 160 else f"{review.message[:160]}…"
        stopped = f"Stopped at: “{asked}”\n{review.reason}"
        draw.notice(stopped, "plain" if review.decision else "warn")
        _notices(review, open_next)

    talk, about = st.columns([2, 1], gap="medium")
    with talk:
        with st.container(height=240, autoscroll=True, key=f"transcript-{review.id}"):
            chat.messages(transcript.messages)
        if review.status == "pending":
            st.session_state["reviewing"] = review.id
        # Still drawn when somebody else has just decided, so that typed text is not lost.
        if st.session_state.get("reviewing") == review.id:
            _decisions(review)
    with about:
        draw.tags((review.client, "plain"), chat.channel_tag(review.channel))
        chat.visitor(transcript)
        if candidates := review.details.candidates:
            draw.table(
                ["Sure", "Likely intents"], [(f"{c.confidence:.0%}", c.intent) for c in candidates]
            )
        if closest := review.details.closest[:3]:
            draw.table(
                ["Match", "Nearest FAQ entries"], [(f"{c.score:.2f}", c.title) for c in closest]
            )
        session.link("Traces", "Open the trace", trace=review.trace_id)

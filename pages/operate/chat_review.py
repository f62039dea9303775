"""One chat review: why it stopped, what was said, and the decision."""

import streamlit as st

from core.conversations.history import get_turn, read_transcript
from core.reviews.records import ChatReview, Decision, DecisionType
from pages.operate import deciding
from pages.parts import chat, correcting, draw, session, teaching


def _decide(review: ChatReview, kind: DecisionType, field: str) -> None:
    text = st.session_state[field]
    if kind == "approve" and text.strip() != review.draft.strip():
        kind = "edit"
    deciding.submit(review, Decision(type=kind, text=None if kind == "approve" else text))


def _choice(
    review: ChatReview, kind: DecisionType, label: str, button: str, value: str = ""
) -> None:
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


def _decisions(review: ChatReview) -> None:
    draft, own, reject = st.tabs(["Draft", "Respond", "Reject"], key=f"tabs-{review.id}")
    with draft:
        label = "Send it as it is, or edit it first"
        if review.cause == "unsupported":
            label = "The chat model wrote this. Correct what its sources do not bear out"
        elif review.details.citations:
            label = (
                "This is the nearest FAQ entry, and may not answer the question. Check or edit it"
            )
        _choice(review, "approve", label, "Approve and send", review.draft)
    with own:
        _choice(review, "respond", "Your own reply, in place of the draft", "Send reply")
    with reject:
        label = "The visitor gets this client's standard refusal. Note for the team (optional)"
        _choice(review, "reject", label, "Reject")


def _notices(review: ChatReview, open_next: deciding.OpenNext) -> None:
    sent = "The reply went out." if review.status == "done" else "The reply is on its way."
    deciding.outcome(review, sent, open_next)
    if not review.decision and review.version > 1:
        more = "another message" if review.version == 2 else f"{review.version - 1} more messages"
        draw.notice(f"The visitor has sent {more} while waiting.", "info")


def panel(review: ChatReview, open_next: deciding.OpenNext) -> None:
    transcript = read_transcript(
        session.services(), session.actor(), review.client, review.conversation_ref
    )
    with st.container(gap="xsmall"):
        asked = review.message if len(review.message) <= 160 else f"{review.message[:160]}…"
        stopped = f"Stopped at: “{asked}”\n{review.reason}"
        draw.notice(review.details.summary or stopped, "plain" if review.decision else "warn")
        _notices(review, open_next)

    talk, about = st.columns([2, 1], gap="medium")
    with talk:
        with st.container(height=240, autoscroll=True, key=f"transcript-{review.id}"):
            chat.messages(transcript.messages)
        if deciding.shows_choices(review):
            _decisions(review)
        for source in review.details.sources:
            draw.notice(f"Source: {source}", "plain")
        teaching.add_answer_button(review)
    with about:
        draw.tags((review.client, "plain"), chat.channel_tag(review.channel))
        chat.visitor(transcript)
        if candidates := review.details.candidates:
            draw.table(
                ["Sure", "Likely intents"], [(f"{c.confidence:.0%}", c.intent) for c in candidates]
            )
        correcting.correct_intent(get_turn(session.services(), session.actor(), review.turn_id))
        if closest := review.details.closest[:3]:
            draw.table(
                ["Match", "Nearest FAQ entries"], [(f"{c.score:.2f}", c.title) for c in closest]
            )
        session.link("Traces", "Open the trace", trace=review.trace_id)

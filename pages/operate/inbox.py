"""The queue of reviews, beside the one that is open."""

from collections.abc import Sequence
from contextlib import suppress

import streamlit as st

from core.errors import SignalboxError
from core.reviews import inbox
from core.reviews.records import ChatReview, Review
from pages.operate import chat_review, deciding, research_review
from pages.parts import actions, draw, pickers, session

_SHOWN = 25


def _open(review_id: str) -> None:
    session.keep_in_url("review", review_id)


def _close() -> None:
    session.keep_in_url("review", None)


def _return_to_last_place() -> None:
    """Coming from another page without a link to a review, carry on where the operator left off.

    The browser's Back button arrives with the other page's query. It must not lead to another
    visitor's review with the same buttons in the same place.
    """
    if st.session_state["arrived"] and "review" not in st.query_params:
        st.query_params.from_dict(st.session_state.get("inbox-place", {}))


def _queue(reviews: Sequence[Review], total: int, chosen: str | None) -> None:
    for review in reviews:
        key = "chosen" if review.id == chosen else f"item-{review.id}"
        with st.container(border=True, key=key, gap="xxsmall"):
            draw.tags(*deciding.tags(review))
            subject = review.subject if review.kind == "chat" else review.message
            draw.text(subject[:200], clip=True)
            with st.container(horizontal=True, vertical_alignment="center"):
                draw.muted(f"{review.client} · {draw.since(review.created_at)}")
                st.button(
                    "Open",
                    key=f"open-{review.id}",
                    size="small",
                    on_click=_open,
                    args=(review.id,),
                    disabled=review.id == chosen,
                )
    if total > len(reviews):
        draw.muted(f"{total - len(reviews)} more follow as these are cleared.")


def _with_chosen(reviews: list[Review], chosen: str) -> list[Review]:
    """A link may lead to a waiting review that is far down the queue. It is then listed first."""
    if len(reviews) == _SHOWN and all(review.id != chosen for review in reviews):
        with suppress(SignalboxError):
            linked = inbox.get_review(session.services(), session.actor(), chosen)
            if linked.status == "pending" == reviews[0].status:
                return [linked, *reviews]
    return reviews


def page() -> None:
    services = session.services()
    _return_to_last_place()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Inbox")
        shown = st.session_state.get("inbox-view", "Waiting")
        view = st.segmented_control(
            "Show", ["Waiting", "Decided"], default=shown, required=True, key=f"view-{shown}"
        )
        if view != shown:
            st.session_state["inbox-view"] = view
            _close()
            st.rerun()
        slug = pickers.client_or_all(on_change=_close)
    status: inbox.Status = "pending" if view == "Waiting" else "decided"

    def listed() -> tuple[list[Review], int]:
        actor = session.actor()
        reviews = inbox.list_reviews(services, actor, status, slug=slug, limit=_SHOWN)
        return reviews, inbox.count_pending(services, actor, slug)

    reviews, waiting = listed()
    chosen = st.query_params.get("review") or next((review.id for review in reviews), None)
    session.keep_in_url("review", chosen)
    st.session_state["inbox-place"] = st.query_params.to_dict()

    if chosen is None:
        draw.empty(
            "Nothing is waiting" if status == "pending" else "Nothing has been decided yet",
            "A chat lands here when the assistant is unsure, has no answer or is asked for a "
            "person, and a research run when its evidence is weak. To see one, write “I want to "
            "talk to a human” in the Playground.",
        )
    else:
        left, right = st.columns([1, 2.7], gap="medium")
        with left:
            draw.muted(
                f"{waiting} waiting, longest first" if status == "pending" else "Newest first"
            )
            with st.container(height=560, border=False, gap="xsmall"):
                _queue(_with_chosen(reviews, chosen), waiting if status == "pending" else 0, chosen)
        with right, actions.reporting():
            following = [r.id for r in reviews if r.id != chosen and r.status == "pending"]
            review = inbox.get_review(services, session.actor(), chosen)
            open_next = (lambda: _open(following[0])) if following else None
            if isinstance(review, ChatReview):
                chat_review.panel(review, open_next)
            else:
                research_review.panel(review, open_next)
            actions.redraw_on_change(
                review, lambda: inbox.get_review(services, session.actor(), chosen)
            )
    actions.redraw_on_change((reviews, waiting), listed)

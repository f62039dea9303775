"""The queue of reviews, beside the one that is open."""

from collections.abc import Sequence

import streamlit as st

from core.reviews import inbox
from core.reviews.records import Review
from pages.operate import review_panel
from pages.parts import actions, chat, draw, pickers, session

_SHOWN = 25


def _open(review_id: str) -> None:
    st.query_params["review"] = review_id


def _queue(reviews: Sequence[Review], total: int, chosen: str | None) -> None:
    for review in reviews:
        key = "chosen" if review.id == chosen else f"item-{review.id}"
        with st.container(border=True, key=key, gap="xxsmall"):
            draw.tags(*review_panel.review_tags(review), chat.channel_tag(review.channel))
            draw.text(review.message[:200], clip=True)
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


def page() -> None:
    services = session.services()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Inbox")
        view = st.segmented_control(
            "Show", ["Waiting", "Decided"], default="Waiting", required=True, key="inbox-view"
        )
        slug = pickers.client_or_all()
    status: inbox.Status = "pending" if view == "Waiting" else "decided"

    # A change of filter closes the open review. A link to one, on first arrival, does not.
    chosen = st.query_params.get("review")
    last_chosen, last_filter = st.session_state.get("inbox-last", (None, None))
    if chosen == last_chosen and last_filter != (status, slug):
        st.query_params.pop("review", None)

    def listed() -> tuple[list[Review], int]:
        actor = session.actor()
        reviews = inbox.list_reviews(services, actor, status, slug=slug, limit=_SHOWN)
        return reviews, inbox.count_pending(services, actor, slug)

    reviews, waiting = listed()
    if reviews and "review" not in st.query_params:
        _open(reviews[0].id)
    chosen = st.query_params.get("review")
    st.session_state["inbox-last"] = (chosen, (status, slug))

    if chosen is None:
        draw.empty(
            "Nothing is waiting" if status == "pending" else "Nothing has been decided yet",
            "A chat lands here when the assistant is unsure, has no answer or is asked for a "
            "person. To see one, write “I want to talk to a human” in the Playground.",
        )
    else:
        left, right = st.columns([1, 2.7], gap="medium")
        with left:
            draw.muted(
                f"{waiting} waiting, longest first" if status == "pending" else "Newest first"
            )
            with st.container(height=560, border=False, gap="xsmall"):
                _queue(reviews, waiting if status == "pending" else 0, chosen)
        with right, actions.reporting():
            following = [r.id for r in reviews if r.id != chosen and r.status == "pending"]
            review = inbox.get_review(services, session.actor(), chosen)
            review_panel.panel(review, (lambda: _open(following[0])) if following else None)
            actions.redraw_on_change(
                review, lambda: inbox.get_review(services, session.actor(), chosen)
            )
    actions.redraw_on_change((reviews, waiting), listed)

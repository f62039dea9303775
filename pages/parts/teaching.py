"""Turning the reply that an operator sent into an entry of the FAQ."""

import streamlit as st

from core.knowledge.teaching import OWN_WORDS, is_taught, teach_reply
from core.reviews.records import ChatReview
from pages.parts import actions, draw, session


def add_answer_button(review: ChatReview) -> None:
    services, actor = session.services(), session.actor()
    if review.decision not in OWN_WORDS:
        return
    if is_taught(services, actor, review):
        draw.notice("This reply is in the FAQ.", "good")
        return
    with st.form(f"teach-{review.id}", enter_to_submit=False):
        # "I want to talk to a person" is not what the reply answers.
        asked = "" if review.cause == "requested" else review.subject
        question = st.text_input("Next time, send this reply to the question", asked)
        with st.container(horizontal=True, vertical_alignment="center"):
            adding = st.form_submit_button("Add to the FAQ")
            draw.muted("Other visitors will see both, so neither should hold personal details.")
        if adding:
            with actions.changing("Added to the FAQ"):
                teach_reply(services, actor, review.id, question)

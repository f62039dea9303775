"""Beside a transcript: who the visitor is, and how their messages were routed."""

import streamlit as st

from core.accounts.access import Right
from core.conversations import history
from core.conversations.history import Transcript
from core.suites.storing import add_conversation
from pages.operate.conversations import privacy
from pages.parts import actions, chat, correcting, draw, interest, session


def _routes(slug: str, ref: str) -> None:
    found = history.turns_by_message(session.services(), session.actor(), slug, ref)
    turns = {number: turn for number, turn in sorted(found.items()) if turn.layer}
    if turns:
        number = st.selectbox(
            "How a message was routed",
            list(turns),
            format_func=lambda one: turns[one].text[:80],
            key=f"routed-{slug}-{ref}",
        )
        draw.facts(chat.explanation(turns[number]))
        correcting.correct_intent(turns[number])


def _keep_as_test(slug: str, ref: str) -> None:
    about = (
        "Evaluations then expect it to be routed as it was. Edit that under Agents → Evaluation."
    )
    if st.button("Add to a suite", icon=":material/playlist_add_check:", help=about):
        with actions.reporting():
            joined = add_conversation(session.services(), session.actor(), slug, ref)
            draw.notice(f"Added to the suite of {joined}.", "good")


def show(slug: str, transcript: Transcript) -> None:
    chat.visitor(transcript)
    if transcript.review_id:
        session.link("Inbox", "Answer it in the inbox", review=transcript.review_id)
    _routes(slug, transcript.conversation_id)
    if session.actor().may(Right.TUNE):
        _keep_as_test(slug, transcript.conversation_id)
    if session.actor().may(Right.ADMINISTER):
        privacy.controls(slug, transcript.visitor_id)
    if transcript.signals:
        with st.expander("Interest score"):
            interest.chart(slug, transcript.conversation_id)
    if moves := transcript.routing_history:
        with st.expander("Routing history"):
            for move in moves:
                draw.text(f"{move.source} → {move.to}")
                draw.muted(move.why)

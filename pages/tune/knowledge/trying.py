"""The reply that a visitor would get to a question, and the passages behind it."""

import threading
from dataclasses import dataclass, field

import streamlit as st

from core.clients.basis import read_basis
from core.clients.registry import Client
from core.knowledge.trial import Trial
from graphs.desk import get_desk
from graphs.routing.trial import Tried, try_question
from graphs.routing.unstored import Played
from pages.parts import actions, chat, draw, session
from pages.tune.knowledge import entries


@dataclass
class _Kept:
    """The last reply. A click starts a new run of the page, even while one waits for the model."""

    asked: object = None
    tried: Tried | None = None
    presses: int = 0
    lock: threading.Lock = field(default_factory=threading.Lock)

    def press(self) -> None:
        self.presses += 1

    def reply_to(self, slug: str, question: str, earlier: str) -> Tried:
        actor = session.actor()
        asked = (slug, question, earlier, self.presses, read_basis(session.services(), actor, slug))
        with self.lock:
            if self.tried is None or self.asked != asked:
                self.tried = try_question(get_desk(), actor, slug, question, earlier)
                self.asked = asked
            return self.tried


def _exchange(turn: Played) -> str:
    asked = chat.bubble("visitor", turn.message, "Visitor")
    return asked + chat.bubble("assistant", turn.told, "Assistant", turn.result.choices)


def _why(tried: Tried) -> None:
    result, outcome = tried.turn.result, tried.turn.outcome
    follows = outcome.analysis.retrieval.follows
    searched = "Together with the earlier message" if follows else "Alone, as a new topic"
    draw.tags(chat.upshot_tag(result.upshot))
    draw.facts(
        {
            "Why": result.reason,
            "Searched": tried.earlier and searched,
            "Read as": tried.search.read_as,
            "Operator's draft": result.upshot == "escalate" and outcome.reply.text,
        }
    )


def _passages(client: Client, search: Trial, cited: set[str]) -> None:
    st.subheader("What the search found")
    draw.muted(
        f"A passage is quoted from a chance of {search.min_score:.0%}, and pages are suggested "
        f"from {search.suggest_score:.0%}. If the right one ranks too low, edit it and add this "
        "question to its other ways to ask."
    )
    for entry, chance in search.hits:
        tone: draw.Tone = "warn" if chance >= search.suggest_score else "plain"
        tags: list[draw.Tag] = [
            (f"Chance {draw.chance(chance)}", "good" if chance >= search.min_score else tone),
            ("Document" if entry.document_id else "FAQ", "plain"),
        ]
        if entry.id in cited:
            tags.append(("In the reply", "info"))
        entries.row(client, entry, *tags)


def open_with(question: str) -> None:
    """A callback for a button in another section."""
    st.session_state.update({"view": "Try a search", "trial-question": question})


def show(client: Client) -> None:
    kept: _Kept = st.session_state.setdefault("knowledge-trial", _Kept())
    with st.form("trial", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        question = st.text_input(
            "A visitor's question", key="trial-question", placeholder="Type it, and press Enter"
        )
        earlier = st.text_input(
            "What they wrote before (optional)", placeholder="To try a follow-up", width=320
        )
        st.form_submit_button("Ask", type="primary", on_click=kept.press)
    if not question.strip():
        draw.muted("You get the reply that a visitor would. Nothing is stored, and nobody is told.")
        return
    with actions.reporting():
        with st.spinner("Answering"):
            tried = kept.reply_to(client.slug, question, earlier)
        talk, why = st.columns([3, 2], gap="medium")
        with talk.container(gap="xsmall"):
            if tried.earlier:
                with st.expander("The earlier message and its reply"):
                    st.html(_exchange(tried.earlier))
            st.html(_exchange(tried.turn))
        with why.container(gap="xsmall"):
            _why(tried)
        if tried.search.hits:
            _passages(client, tried.search, {one.id for one in tried.turn.result.citations})
        else:
            draw.empty("There is nothing to search yet", "Import a file, or add a FAQ entry.")

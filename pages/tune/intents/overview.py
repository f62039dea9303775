"""Try a message, and see how the latest traffic was routed."""

import streamlit as st

from core.intents.traffic import LATEST, read_traffic
from core.intents.trying import classify_texts
from core.text import counted
from graphs.desk import get_desk
from pages.parts import actions, chat, draw
from pages.tune.intents.view import View

_LAYERS = {"rule": "Rules", "local": "Classifier", "llm": "Chat model"}


def _try(view: View) -> None:
    typed = st.text_input("Try a message", placeholder="Type as a visitor would, and press Enter")
    if not typed.strip():
        return
    with actions.reporting(), st.container(border=True, gap="xsmall"):
        (found,) = classify_texts(
            view.services, view.actor, view.slug, [typed], chat=get_desk().chat
        )
        if found.layer is None:
            draw.muted("No rule matches, and there is no classifier yet.")
            return
        outcome: draw.Tag = ("Out of scope", "plain") if found.out_of_scope else ("Unsure", "warn")
        draw.tags(("Routed", "good") if found.accepted else outcome)
        draw.facts(chat.explanation(found))


def _card(label: str, part: int, whole: int, of: str, about: str | None = None) -> None:
    with st.container(border=True, gap=None, height="stretch"):
        st.metric(label, f"{part / whole:.1%}" if whole else "–", help=about)
        draw.muted(f"{part:,} of {counted(whole, of)}")


def _traffic(view: View) -> None:
    traffic = read_traffic(view.services, view.actor, view.slug)
    total = traffic.total
    if not total.messages:
        draw.empty(
            "No messages yet",
            "Once visitors write, this shows each layer's share and how they fared.",
        )
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Latest messages", width="content")
        if traffic.simulated:
            draw.tags((f"{traffic.simulated:,} simulated", "info"))
    for column, (layer, label) in zip(st.columns(4), _LAYERS.items(), strict=False):
        with column:
            _card(label, traffic.layers[layer], total.messages, "message")
    cards = [
        ("Asked to clarify", total.clarified, total.messages, "message", None),
        (
            "Needless questions",
            total.needless,
            total.picks,
            "pick",
            "The visitor picked the topic that was the best guess anyway. "
            "If this is high, lower the threshold.",
        ),
        ("Refused", total.refused, total.messages, "message", None),
        (
            "Signs of a wrong route",
            total.complaints,
            total.messages,
            "message",
            "A thumb down, a complaint, a rephrase, a request for a person, or an operator's edit.",
        ),
    ]
    for column, card in zip(st.columns(4), cards, strict=True):
        with column:
            _card(*card)
    draw.muted(f"Of the latest {LATEST:,} at most, without the playground's.")


def show(view: View) -> None:
    _try(view)
    _traffic(view)

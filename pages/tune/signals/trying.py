"""The test box."""

import streamlit as st

from core import limits
from core.signals.detector import Weighed
from core.signals.trying import try_message
from pages.parts import actions, chat, draw, session
from pages.parts.draw import tag

_WORTH_SHOWING = 0.6


def _verdict(one: Weighed) -> str:
    if one.verdict == "fired":
        return tag(f"Fires, +{one.found.weight:g}", "good") + tag("close call", "warn") * one.unsure
    if one.verdict == "negated":
        return tag("Negated", "info")
    return tag("Close call", "warn") if one.unsure else tag("Does not fire", "plain")


def _row(one: Weighed) -> str:
    words = ", ".join(f"“{said}”" for said in one.found.words)
    cells = [draw.safe(said) for said in (chat.spelled([one.found.signal]), words or "–")]
    nearest = draw.safe(one.nearest)
    return (
        f"<tr><td><strong>{cells[0]}</strong></td><td>{_verdict(one)}</td>"
        f'<td style="white-space:normal">{cells[1]}</td><td>{nearest}</td></tr>'
    )


def box(slug: str | None, site: str | None) -> None:
    """Under the draft, so that an edited example can be tried before it is published."""
    message = st.text_input(
        "Try a message",
        key="try-signals",
        placeholder="We are 40 people and need it by March, but we don't need a demo",
        max_chars=limits.MESSAGE_CHARS,
    )
    if not message.strip():
        return
    with actions.reporting():
        trial = try_message(session.services(), session.actor(), slug, site, message, draft=True)
        if shown := [one for one in trial.signals if one.strength >= _WORTH_SHOWING]:
            heads = ("Signal", "Result", "Words", "Nearest example")
            head = "".join(f"<th>{name}</th>" for name in heads)
            st.html(f'<table class="sb-table"><tr>{head}</tr>{"".join(map(_row, shown))}</table>')
        if any(one.verdict == "fired" for one in trial.signals):
            side = "reaches" if trial.score >= trial.threshold else "is below"
            said = f"It scores {trial.score:g}, which {side} the threshold of {trial.threshold:g}."
        else:
            said = "It fires no signal."
        if any(one.unsure for one in shown):
            said += " A close call goes to the chat model, if there is one."
        draw.muted(f"{said} To correct it, add it to a signal's examples or counter-examples.")

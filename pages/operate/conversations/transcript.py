"""A transcript with its matches, its changes of hands, and a link from each reply to its trace."""

from collections.abc import Iterator, Sequence
from datetime import datetime

import streamlit as st

from core.conversations.history import Transcript
from core.conversations.records import Message
from core.conversations.search import words
from pages.parts import chat, draw, replies, whatsapp

_ENDINGS = {
    "handed_back": "Handed back to the assistant",
    "idle": "Back with the assistant, since the operator was away",
}


def marked(text: str, marks: Sequence[words.Span]) -> str:
    """As HTML."""
    pieces, at = [], 0
    for start, end in marks:
        pieces.append(f"{draw.safe(text[at:start])}<mark>{draw.safe(text[start:end])}</mark>")
        at = end
    return "".join(pieces) + draw.safe(text[at:])


def _bubble(message: Message, terms: Sequence[words.Term], *, unanswered: bool) -> str:
    caption = draw.safe(chat.caption(message))
    if message.trace_id:
        # In a new tab, so that a half-written message stays.
        caption += f' · <a href="traces?trace={message.trace_id}" target="_blank">Trace</a>'
    if unanswered:
        caption += " · <b>Unanswered</b>"
    marks = words.marks(message.text, terms)
    said = marked(message.text, marks) if marks else replies.said(message.role, message.text)
    return (
        f'<div class="sb-message sb-{message.role}{" sb-unanswered" * unanswered}">'
        f'<div class="sb-muted">{caption}</div>'
        f'<div class="sb-said sb-marked" dir="auto">{said}</div>'
        f"{whatsapp.delivery_note(message)}</div>"
    )


def _turnings(transcript: Transcript) -> Iterator[tuple[datetime, str]]:
    for one in transcript.takeovers:
        yield one.started_at, f"{one.operator} took over"
        if one.ended_at and one.ending:
            yield one.ended_at, _ENDINGS[one.ending]


def show(transcript: Transcript, searched: str) -> None:
    terms = words.read_query(searched)
    lines = [
        (at, f'<div class="sb-muted sb-turning">{draw.safe(what)}</div>')
        for at, what in _turnings(transcript)
    ]
    lines += [
        (one.created_at, _bubble(one, terms, unanswered=one.id in transcript.unanswered))
        for one in transcript.messages
    ]
    drawn = "".join(line for _, line in sorted(lines, key=lambda line: line[0]))
    st.html(f'<div role="log" aria-label="Transcript" tabindex="0">{drawn}</div>')

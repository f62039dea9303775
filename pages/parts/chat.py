"""Messages, routes and visitors, as several pages show them."""

from collections.abc import Iterable, Sequence

import streamlit as st

from core.conversations.history import Transcript
from core.conversations.presence import Presence
from core.conversations.records import Channel, Message, Turn
from core.intents.trying import Verdict
from core.routing.concluding import SUPERVISOR
from core.routing.facts import Upshot
from core.signals.findings import Fired
from core.visitors.facts import LABELS
from pages.parts import draw, replies
from pages.parts.draw import Tag

_READABLE_PATTERN = 60
_UPSHOTS: dict[Upshot | None, Tag] = {
    "answer": ("Answered", "good"),
    "suggest": ("Suggested pages", "warn"),
    "no_answer": ("Had no answer", "warn"),
    "propose_demo": ("Proposed a demo", "info"),
    "clarify": ("Asked to clarify", "warn"),
    "refuse": ("Refused", "plain"),
    "escalate": ("Asked a person", "bad"),
    "joined": ("Joined the review", "info"),
    None: ("Being answered", "plain"),
}
_CHANNELS: dict[Channel, Tag] = {
    "demo": ("Simulated", "info"),
    "playground": ("Playground", "plain"),
    "whatsapp": ("WhatsApp", "good"),
}
_DECIDERS = {
    "rule": "by rule",
    "local": "by the classifier",
    "llm": "by the chat model",
    "choice": "chosen by the visitor",
    "catalog": "by the shop's words",
    "correction": "from a person's correction",
    "endpoint": "by the client's endpoint",
    "follow_up": "as a follow-up",
}


def channel_tag(channel: Channel) -> Tag | None:
    return _CHANNELS.get(channel)


def presence_tag(transcript: Transcript) -> Tag:
    ago = draw.since(transcript.seen_at)
    tags: dict[Presence, Tag] = {
        "here": ("Visitor is here", "good"),
        "away": (f"Visitor away, seen {ago} ago", "warn"),
        "left": (f"Visitor left {ago} ago", "bad"),
        "unknown": (f"Visitor last wrote {ago} ago", "plain"),
    }
    return tags[transcript.presence]


def action_tag(turn: Turn) -> Tag:
    if turn.action is None and turn.agent == "human":
        return ("Left to a person", "info")
    return upshot_tag(turn.upshot)


def upshot_tag(upshot: Upshot | None) -> Tag:
    return _UPSHOTS[upshot]


def bubble(role: str, text: str, caption: str, choices: Sequence[str] = ()) -> str:
    """`choices` are drawn as the visitor's buttons look, and cannot be pressed."""
    buttons = "".join(f'<span class="sb-offered">{draw.safe(one)}</span>' for one in choices)
    return (
        f'<div class="sb-message sb-{role}"><div class="sb-muted">{draw.safe(caption)}</div>'
        f'<div class="sb-said" dir="auto">{replies.said(role, text)}</div>'
        f"{buttons and f'<div>{buttons}</div>'}</div>"
    )


def caption(message: Message) -> str:
    who = " ".join(filter(None, [message.role.capitalize(), message.author]))
    meanwhile = " · answered while the review waited" * message.during_review
    return f"{who} · {draw.local(message.created_at)}{meanwhile}"


def messages(said: Iterable[Message]) -> None:
    st.html("".join(bubble(one.role, one.text, caption(one)) for one in said))


def spelled(names: Sequence[str]) -> str:
    return ", ".join(name.replace("_", " ") for name in names)


def fired_by(fired: Fired, note: str = "") -> str:
    words = f": “{'”, “'.join(fired.words)}”" * bool(fired.words)
    return f"{spelled([fired.signal])}{note}{words}"


def _rule(found: Turn | Verdict) -> str | None:
    """Only the start of a long pattern is kept, and that explains nothing."""
    if found.basis == "pattern" and len(found.rule or "") > _READABLE_PATTERN:
        return "The wording fits one of this intent's rules."
    return found.rule


def explanation(found: Turn | Verdict) -> dict[str, str | None]:
    """Which layer gave the intent, its rivals, and the examples behind it."""
    if not (found.intent and found.layer):
        return {}
    decider = _DECIDERS.get(found.basis or "", _DECIDERS[found.layer])
    rivals = [one for one in found.candidates if one.intent != found.intent]
    return {
        "Intent": f"{found.intent}, {found.confidence:.0%} {decider}",
        "Also asks": found.second_intent,
        (found.basis or "rule").capitalize(): _rule(found),
        "Runners-up": ", ".join(
            f"{one.intent} {one.confidence:.0%}" for one in rivals if one.confidence >= 0.005
        ),
        "Nearest": "\n".join(
            f"“{one.text}” ({one.intent}, {one.similarity:.2f})" for one in found.nearest
        ),
    }


def route(turn: Turn) -> None:
    stops = [
        *(move.source for move in turn.routing_history[:1]),
        *(m.to for m in turn.routing_history),
    ]
    fired = "\n".join(fired_by(one, f" (+{one.weight:g})") for one in turn.signals)
    cited = (
        f"{draw.link(one.link, one.title)} ({draw.chance(one.score)})" for one in turn.citations
    )
    draw.facts(
        {
            **explanation(turn),
            "Specialist": turn.specialist,
            "Handed": " → ".join(stops) if len(set(stops) - {SUPERVISOR}) > 1 else None,
            "Why": turn.reason,
            "Signals": fired or "None in this message",
            "Interest": f"{turn.interest_score:g}",
            "Pages" if turn.action == "suggest" else "Sources": draw.Html("&#10;".join(cited)),
        }
    )


def visitor_facts(transcript: Transcript) -> dict[str, str | None]:
    profile = {
        LABELS.get(field, field): fact.value
        + (f" (from the {fact.origin})" if fact.source in {"enrichment", "page"} else "")
        for field, fact in transcript.profile.items()
        if field != "language"
    }
    return {
        "Visitor": transcript.visitor_id,
        "Site": transcript.site,
        "Profile name": transcript.whatsapp.name if transcript.whatsapp else None,
        **profile,
        "Interest": f"{transcript.interest_score:g}",
        "Signals": spelled(transcript.signals),
    }


def visitor(transcript: Transcript) -> None:
    draw.facts(visitor_facts(transcript))

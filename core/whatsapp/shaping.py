"""A reply as the messages that WhatsApp takes: split where it is long, with buttons if they fit."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple


class _Form(NamedTuple):
    most: int
    title_chars: int
    id_chars: int


TEXT_CHARS = 4_096
_BUTTON_BODY_CHARS = 1_024
_BUTTONS, _LIST = _Form(3, 20, 256), _Form(10, 24, 200)
_BREAKS = [re.compile(one) for one in (r"\n\s*\n", r"\n", r"(?<=[.!?…])\s", r"\s")]
_BUTTON_ID = re.compile(r"sb:([0-9]{1,18}):(.+)", re.DOTALL)


def length(text: str) -> int:
    """In UTF-16 units, the stricter way to count: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def _fitting(text: str, limit: int) -> str:
    return text[:limit].encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")


def split(text: str, limit: int = TEXT_CHARS) -> list[str]:
    """At a paragraph if one ends in the second half, or else at a line, a sentence or a word."""
    pieces, rest = [], text.strip()
    while (head := _fitting(rest, limit)) != rest:
        cuts = ([at.start() for at in one.finditer(head, len(head) // 2)] for one in _BREAKS)
        cut = next((found[-1] for found in cuts if found), len(head))
        pieces.append(rest[:cut].rstrip())
        rest = rest[cut:].lstrip()
    return [*pieces, rest] if rest else pieces


def read_button(button_id: str) -> tuple[int, str] | None:
    """The message that one of our buttons stood under, and what tapping it says."""
    found = _BUTTON_ID.fullmatch(button_id)
    return (int(found[1]), found[2]) if found else None


def _clipped(text: str, limit: int) -> str:
    text = " ".join(text.split())
    return text if length(text) <= limit else _fitting(text, limit - 1).rstrip() + "…"


def _options(message_id: int, choices: Sequence[str], form: _Form) -> list[dict[str, str]]:
    """All or none: a part of the choices would pass for the whole."""
    options = [
        {"id": f"sb:{message_id}:{choice.strip()}", "title": _clipped(choice, form.title_chars)}
        for choice in choices
    ]
    distinct = all(len({one[key] for one in options}) == len(options) for key in ("id", "title"))
    fit = all(one["title"] and length(one["id"]) <= form.id_chars for one in options)
    return options if distinct and fit and len(options) <= form.most else []


def _offer(message_id: int, choices: Sequence[str]) -> dict[str, Any] | None:
    if buttons := _options(message_id, choices, _BUTTONS):
        replies = [{"type": "reply", "reply": one} for one in buttons]
        return {"type": "button", "action": {"buttons": replies}}
    if rows := _options(message_id, choices, _LIST):
        # The first choices label the button that opens the list, which suits any language.
        label = _clipped(", ".join(choices), _BUTTONS.title_chars)
        return {"type": "list", "action": {"button": label, "sections": [{"rows": rows}]}}
    return None


def _text(body: str) -> dict[str, Any]:
    return {"type": "text", "text": {"body": body, "preview_url": False}}


def shape(message_id: int, text: str, choices: Sequence[str]) -> list[dict[str, Any]]:
    pieces, offer = split(text), _offer(message_id, choices)
    if not (offer and pieces):
        return [_text(piece) for piece in pieces]
    *before, asking = split(pieces.pop(), _BUTTON_BODY_CHARS)
    interactive = offer | {"body": {"text": asking}}
    return [*map(_text, [*pieces, *before]), {"type": "interactive", "interactive": interactive}]

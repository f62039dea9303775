"""A reply as the messages that WhatsApp takes: split where it is long, with buttons if they fit."""

import re
from collections.abc import Sequence
from typing import Any

TEXT_CHARS = 4_096
_BUTTON_BODY_CHARS = 1_024
_BUTTONS = 3
_TITLE_CHARS = 20
_ID_CHARS = 256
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


def _buttons(message_id: int, choices: Sequence[str]) -> list[dict[str, str]]:
    """All or none: a part of the choices would pass for the whole."""
    buttons = []
    for choice in choices:
        title = " ".join(choice.split())
        if length(title) > _TITLE_CHARS:
            title = _fitting(title, _TITLE_CHARS - 1).rstrip() + "…"
        buttons.append({"id": f"sb:{message_id}:{choice.strip()}", "title": title})
    distinct = all(len({one[key] for one in buttons}) == len(buttons) for key in ("id", "title"))
    fit = all(one["title"] and length(one["id"]) <= _ID_CHARS for one in buttons)
    return buttons if distinct and fit and len(buttons) <= _BUTTONS else []


def _text(body: str) -> dict[str, Any]:
    return {"type": "text", "text": {"body": body, "preview_url": False}}


def shape(message_id: int, text: str, choices: Sequence[str]) -> list[dict[str, Any]]:
    pieces, buttons = split(text), _buttons(message_id, choices)
    if not (buttons and pieces):
        return [_text(piece) for piece in pieces]
    *before, asking = split(pieces.pop(), _BUTTON_BODY_CHARS)
    interactive = {
        "type": "button",
        "body": {"text": asking},
        "action": {"buttons": [{"type": "reply", "reply": one} for one in buttons]},
    }
    return [*map(_text, [*pieces, *before]), {"type": "interactive", "interactive": interactive}]

"""What a visitor is told while their review waits."""

from datetime import datetime
from typing import Literal
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from core import clock
from core.languages import languages
from core.reviews.deadlines import next_opening
from core.routing.wording import Voice
from core.visitors.addresses import load_address
from core.visitors.reading import find_email


def _back_at(voice: Voice, moment: datetime) -> str:
    local, words = moment.astimezone(ZoneInfo(voice.config.timezone)), languages()[voice.language]
    zone = f"{local:%Z}"
    return voice.say(
        "closed",
        day=f"{words.weekdays[local.weekday()]} {local.day} {words.months[local.month - 1]}",
        time=f"{local:%H:%M} {zone if zone.isalpha() else f'UTC{zone}'}",
    )


def waiting_notice(
    db: Connection, voice: Voice, conversation_id: str, line: Literal["waiting", "overdue"]
) -> str:
    """Out of hours the address is asked for at once: by the deadline the visitor is long gone."""
    config, lines = voice.config, [voice.say(line)]
    if back := next_opening(config, clock.now()):
        lines.append(_back_at(voice, back))
    if config.review.on_missed == "collect_email" and (back or line == "overdue"):
        address = load_address(db, config, conversation_id)
        if not (address.email or address.refused):
            lines.append(voice.say("leave_email"))
    return " ".join(lines)


def joined_notice(db: Connection, voice: Voice, conversation_id: str, message: str) -> str:
    """For a message that joins an open review."""
    lines, email = [voice.say("still_waiting")], find_email(message)
    if email and email == load_address(db, voice.config, conversation_id).email:
        lines = [voice.say("email_kept", email=email)]
    if back := next_opening(voice.config, clock.now()):
        lines.append(_back_at(voice, back))
    return " ".join(lines)

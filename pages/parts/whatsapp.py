"""What is left of a WhatsApp customer's 24 hours, and how far a message to them has got."""

from datetime import datetime

from core import clock
from core.conversations.history import Transcript
from core.conversations.records import Message
from core.whatsapp.records import Stage
from pages.parts import draw
from pages.parts.draw import Tag, Tone

_SOON_MINUTES = 120
_STAGES: dict[Stage, tuple[str, Tone]] = {
    "failed": ("Not delivered.", "bad"),
    "retrying": ("Not sent yet, and will be tried again.", "warn"),
    "queued": ("Sending", "plain"),
    "sent": ("Sent", "plain"),
    "delivered": ("Delivered", "plain"),
    "read": ("Read", "plain"),
}


def time_left(until: datetime) -> Tag:
    """Rounded down, so that it never promises too much."""
    if (seconds := (until - clock.now()).total_seconds()) <= 0:
        return ("24-hour window closed", "bad")
    hours, minutes = divmod(int(seconds // 60), 60)
    left = f"{hours} h {minutes} min" if hours else f"{minutes} min" if minutes else "Under 1 min"
    return (f"{left} left to reply", "warn" if seconds < 60 * _SOON_MINUTES else "plain")


def window_tag(transcript: Transcript) -> Tag | None:
    return time_left(transcript.whatsapp.reply_until) if transcript.whatsapp else None


def closed_warning(transcript: Transcript) -> str | None:
    if transcript.whatsapp and transcript.whatsapp.reply_until <= clock.now():
        return "WhatsApp will not deliver a reply until the customer writes again."
    return None


def trouble(message: Message) -> Tag | None:
    if message.delivery is None or message.delivery.status not in {"failed", "retrying"}:
        return None
    said, tone = _STAGES[message.delivery.status]
    return (f"{said} {message.delivery.error}", tone)


def delivery_note(message: Message) -> str:
    """As HTML, for under the message."""
    if found := trouble(message):
        return f'<div class="sb-notice sb-undelivered sb-{found[1]}">{draw.safe(found[0])}</div>'
    if message.delivery:
        return f'<div class="sb-muted">{_STAGES[message.delivery.status][0]}</div>'
    return ""


def answer_trouble(transcript: Transcript, decided_at: datetime | None) -> Tag | None:
    """Of the reply that a decision led to."""
    since = (one for one in transcript.messages if decided_at and one.created_at >= decided_at)
    return next((trouble(one) for one in since if one.role != "visitor"), None)

"""What the rest of the code sees of WhatsApp."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel

WINDOW = timedelta(hours=24)
"""How long after a customer's last message WhatsApp takes free text for them."""
CLOSED = "WhatsApp takes no reply over 24 hours after the customer's last message."

Stage = Literal["failed", "retrying", "queued", "sent", "delivered", "read"]


class Contact(BaseModel):
    name: str | None
    """What they call themselves on WhatsApp, which nobody has checked."""
    phone: str | None
    reply_until: datetime


class Progress(BaseModel):
    """How far a message has got. One that was split is as far as its hindmost part."""

    status: Stage
    error: str | None = None

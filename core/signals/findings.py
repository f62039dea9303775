"""What detection finds in a message. These are stored, so a new field needs a default."""

from pydantic import BaseModel


class Fired(BaseModel):
    signal: str
    similarity: float
    weight: float
    words: list[str] = []
    """Those of the message that fired it, as they were typed."""
    by_model: bool = False
    """The local detector was unsure, and the chat model said yes."""
    marks: list[str] = []
    """Digests of the nearest example and of the main words, by which a repeat is known."""


class Detection(BaseModel):
    fired: list[Fired] = []
    refuses: bool = False
    """The message turns something down, as in "we don't need a demo"."""

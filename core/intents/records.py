"""A labelled message, as files and templates give it."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Example:
    text: str
    intent: str
    golden: bool = False
    """Kept out of training, to judge each new version by."""
    where: str = field(default="", compare=False)
    """Its file and line, for messages."""

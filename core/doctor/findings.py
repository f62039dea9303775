from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "off", "warning", "failed"]


@dataclass(frozen=True)
class Finding:
    """It never repeats a secret, or what a service sent."""

    name: str
    status: Status
    """off: not set up, and not needed. warning: visitors are answered as usual."""
    detail: str
    fix: str = ""

"""The time that a piece of long work has left, and the signal that ends it sooner."""

import threading
import time
from dataclasses import dataclass, field
from typing import Self


class StoppedError(Exception):
    """The work was cancelled or taken over, or its process is shutting down."""


@dataclass(frozen=True)
class Deadline:
    ends: float
    """On the monotonic clock."""
    stop: threading.Event = field(default_factory=threading.Event)

    @classmethod
    def after(cls, seconds: float, stop: threading.Event | None = None) -> Self:
        return cls(time.monotonic() + seconds, stop or threading.Event())

    def within(self, seconds: float) -> "Deadline":
        return Deadline(min(self.ends, time.monotonic() + seconds), self.stop)

    @property
    def left(self) -> float:
        return 0 if self.stop.is_set() else max(0, self.ends - time.monotonic())

    def sleep(self, seconds: float) -> None:
        self.stop.wait(min(seconds, self.left))

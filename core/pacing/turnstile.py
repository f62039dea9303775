"""Letting threads through a stretch of computing one at a time, in the order that they came."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass(frozen=True)
class _Place:
    entered: threading.Event = field(default_factory=threading.Event)
    left: threading.Event = field(default_factory=threading.Event)


class Turnstile:
    """Python runs one thread at a time anyway, so those that overlap all end as late as the last.

    It is no lock: one that stays longer than `patience` probably waits for something else, and the
    next goes in beside it.
    """

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._joining = threading.Lock()
        self._last: _Place | None = None

    @contextmanager
    def passing(self) -> Iterator[Callable[[], None]]:
        """Gives a function with which to leave before the block ends."""
        mine = _Place()
        with self._joining:
            ahead, self._last = self._last, mine
        try:
            if ahead:
                ahead.entered.wait()
                ahead.left.wait(self._patience)
            mine.entered.set()
            yield mine.left.set
        finally:
            mine.entered.set()
            mine.left.set()

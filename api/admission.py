"""Turns run on threads of their own, and those that would wait too long for one are refused."""

from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor

from fastapi import Depends

from core import limits
from core.errors import UnavailableError
from graphs.desk import TURNS_AT_ONCE

# Turns may wait seconds for a chat model. On these threads they cannot starve the console.
turn_threads = ThreadPoolExecutor(TURNS_AT_ONCE, "turn")
_admitted = 0


async def _admit() -> AsyncIterator[None]:
    global _admitted
    if _admitted >= limits.TURNS_IN_FLIGHT:
        raise UnavailableError("Too many messages are waiting. This one was not stored: retry it.")
    _admitted += 1
    try:
        yield
    finally:
        _admitted -= 1


ADMITTED = [Depends(_admit)]

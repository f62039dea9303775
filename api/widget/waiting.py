"""Visitors who wait for news hold no thread. One task asks the database for all of them."""

import asyncio
import logging
from contextlib import suppress

from fastapi.concurrency import run_in_threadpool

from core.widget.threads import Key, thread_versions
from graphs.desk import Desk

log = logging.getLogger(__name__)

# Below the 30 s after which some proxies give up, and the 75 s after which a visitor is away.
SECONDS = 25.0
_LOOK_SECONDS = 0.4
_KEYS_PER_QUERY = 2_000

_Waiters = dict[asyncio.Event, tuple[Key, str]]
_watches: dict[tuple[Desk, asyncio.AbstractEventLoop], tuple[_Waiters, asyncio.Task[None]]] = {}


async def _look(desk: Desk, waiters: _Waiters) -> None:
    waiting = list(waiters.items())
    for first in range(0, len(waiting), _KEYS_PER_QUERY):
        some = waiting[first : first + _KEYS_PER_QUERY]
        now = await run_in_threadpool(thread_versions, desk.services, {k for _, (k, _) in some})
        for news, (key, version) in some:
            if now.get(key, "") != version:
                news.set()


async def _watch(desk: Desk, waiters: _Waiters) -> None:
    """It reads the database, so it hears of what any process has written."""
    try:
        while waiters and not desk.closing:
            try:
                await _look(desk, waiters)
            except Exception:
                log.exception("The widgets' conversations could not be read.")
                await asyncio.sleep(5)
            await asyncio.sleep(_LOOK_SECONDS)
    finally:
        del _watches[desk, asyncio.get_running_loop()]
        for news in waiters:
            news.set()


async def wait_for_news(desk: Desk, key: Key, version: str) -> None:
    """Until the thread is no longer at `version`, the time is up, or the server stops."""
    place, news = (desk, asyncio.get_running_loop()), asyncio.Event()
    if place not in _watches:
        waiters: _Waiters = {}
        _watches[place] = waiters, asyncio.create_task(_watch(desk, waiters))
    waiters = _watches[place][0]
    waiters[news] = key, version
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(news.wait(), SECONDS)
    finally:
        del waiters[news]

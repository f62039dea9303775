"""A sliding window in the database.

A call counts until a whole window after it has ended, so the limit also holds as the service
sees it, however long the request took to arrive.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete, insert, select, update

from core import clock, ids
from core.deadline import Deadline
from core.pacing.tables import paced_calls
from core.services import Services
from core.storage.database import lock

_POLL_SECONDS = 0.2
_call = paced_calls.c


class NoSlotError(Exception):
    """The limit leaves no room for a call before the deadline."""


@dataclass(frozen=True)
class Rate:
    calls: int
    seconds: float = 60
    at_once: int | None = None

    def __str__(self) -> str:
        span = "a minute" if self.seconds == 60 else f"in {self.seconds:g} s"
        return f"{self.calls} {span}"


def _take(services: Services, service: str, rate: Rate, call_id: str, longest: float) -> float:
    """0 once the slot is taken, else the least number of seconds to wait."""
    with services.db.write() as db:
        lock(db, f"pace:{service}")
        now, window, mine = clock.now(), timedelta(seconds=rate.seconds), _call.service == service
        db.execute(delete(paced_calls).where(mine, _call.ends_at <= now - window))
        ends = list(db.scalars(select(_call.ends_at).where(mine).order_by(_call.ends_at)))
        if len(ends) >= rate.calls:
            return max((min(ends[-rate.calls], now) + window - now).total_seconds(), 0.001)
        if rate.at_once and sum(end > now for end in ends) >= rate.at_once:
            return _POLL_SECONDS
        latest = now + timedelta(seconds=longest)
        db.execute(insert(paced_calls).values(id=call_id, service=service, ends_at=latest))
        return 0


@contextmanager
def slot(
    services: Services, service: str, rate: Rate | None, deadline: Deadline, longest: float
) -> Iterator[None]:
    """Wait for room for one call that takes at most `longest` seconds. No rate means no limit."""
    if rate is None:
        yield
        return
    call_id = ids.new_id()
    while wait := _take(services, service, rate, call_id, longest):
        if wait >= deadline.left:
            raise NoSlotError(f"The limit of {rate} is used up.")
        deadline.sleep(wait)
    try:
        yield
    finally:
        with services.db.write() as db:
            db.execute(update(paced_calls).where(_call.id == call_id).values(ends_at=clock.now()))

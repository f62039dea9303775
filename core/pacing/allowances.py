"""Rate limits that hold across processes. An allowance can be spent at once, and refills evenly."""

import math
from collections.abc import Mapping

from sqlalchemy import case, delete, select

from core import clock
from core.errors import ThrottledError
from core.pacing.tables import allowances
from core.services import Services
from core.storage.database import upsert

_MINUTE = 60
_ROUNDING = 0.001
_row = allowances.c


def _refuse(seconds: float) -> ThrottledError:
    return ThrottledError(max(1, math.ceil(seconds)), "Too many requests.")


def _forget_full(services: Services) -> None:
    full = select(_row.bucket).where(_row.full_at < clock.now().timestamp())
    with services.db.write() as db:
        unlocked = full.with_for_update(skip_locked=True)
        db.execute(delete(allowances).where(_row.bucket.in_(unlocked)))


def spend(services: Services, per_minute: Mapping[str, int]) -> None:
    """From every bucket, or from none."""
    now = clock.now().timestamp()
    services.cache.get("allowances", now // _MINUTE, lambda: _forget_full(services))
    costs = {bucket: _MINUTE / count for bucket, count in per_minute.items()}
    latest = now + _MINUTE + _ROUNDING

    # Read first, so that a flood is turned away without taking the write lock.
    with services.db.read() as db:
        spent = db.execute(select(_row.bucket, _row.full_at).where(_row.bucket.in_(costs))).all()
    if (wait := max((at + costs[bucket] - latest for bucket, at in spent), default=0)) > 0:
        raise _refuse(wait)
    with services.db.write() as db:
        for bucket, cost in costs.items():
            after = case((_row.full_at > now, _row.full_at), else_=now) + cost
            take = (
                upsert(db.dialect.name, allowances)
                .values(bucket=bucket, full_at=now + cost)
                .on_conflict_do_update(
                    index_elements=["bucket"], set_={"full_at": after}, where=after <= latest
                )
            )
            if db.scalar(take.returning(_row.bucket)) is None:
                raise _refuse(cost)

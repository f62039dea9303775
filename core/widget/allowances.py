"""Rate limits that hold across processes. An allowance can be spent at once, and refills evenly."""

import ipaddress
import math
from collections.abc import Mapping

from sqlalchemy import Connection, Table, case, delete, select
from sqlalchemy.dialects import postgresql, sqlite

from core import clock
from core.errors import ThrottledError
from core.services import Services
from core.widget.tables import widget_allowances
from core.widget.visitors import Visitor

REQUESTS_PER_ADDRESS = 600
VISITORS_PER_ADDRESS = 3
VISITORS_PER_SITE = 60

_MINUTE = 60
_ROUNDING = 0.001
_row = widget_allowances.c


def upsert(db: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    return postgresql.insert(table) if db.dialect.name == "postgresql" else sqlite.insert(table)


def _network(address: str) -> str:
    """One household has a whole /64 of IPv6 addresses."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)


def _refuse(seconds: float) -> ThrottledError:
    return ThrottledError(max(1, math.ceil(seconds)), "Too many requests.")


def _forget_full(services: Services) -> None:
    full = select(_row.bucket).where(_row.full_at < clock.now().timestamp())
    with services.db.write() as db:
        unlocked = full.with_for_update(skip_locked=True)
        db.execute(delete(widget_allowances).where(_row.bucket.in_(unlocked)))


def _spend(services: Services, per_minute: Mapping[str, int]) -> None:
    """From every bucket, or from none."""
    now = clock.now().timestamp()
    services.cache.get("widget-allowances", now // _MINUTE, lambda: _forget_full(services))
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
                upsert(db, widget_allowances)
                .values(bucket=bucket, full_at=now + cost)
                .on_conflict_do_update(
                    index_elements=["bucket"], set_={"full_at": after}, where=after <= latest
                )
            )
            if db.scalar(take.returning(_row.bucket)) is None:
                raise _refuse(cost)


def spend_request(services: Services, visitor: Visitor) -> None:
    bucket = visitor.site.sign("requests", _network(visitor.address))
    _spend(services, {bucket: REQUESTS_PER_ADDRESS})


def spend_message(services: Services, visitor: Visitor, per_minute: int) -> None:
    """A new token costs nothing, so the address and the site have limits as well."""
    sign = visitor.site.sign
    _spend(
        services,
        {
            sign("visitor", visitor.ref): per_minute,
            sign("address", _network(visitor.address)): per_minute * VISITORS_PER_ADDRESS,
            sign("site"): per_minute * VISITORS_PER_SITE,
        },
    )

"""A day or a week of bookings, laid out in columns on the client's wall clock."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal

from core import clock
from core.accounts.access import Actor, Right
from core.commerce.bookings import load_bookings
from core.commerce.catalog import load_resources
from core.commerce.listing import Filter, Shop, filtered, open_shop, outwardly
from core.commerce.records import Booking, Resource
from core.commerce.schedule import Schedule
from core.commerce.tables import bookings
from core.config.hours import DAY_MINUTES, Shift
from core.services import Services

Span = Literal["day", "week"]
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Entry:
    """The part of a booking that falls on one day, in minutes from midnight."""

    booking: Booking
    start: int
    end: int
    lane: int
    lanes: int
    """How many stand side by side where it is."""


@dataclass(frozen=True)
class Column:
    day: date
    resource: Resource | None
    """None in a week, whose columns are days."""
    open: list[Shift]
    entries: list[Entry]


def _on(day: date, start: datetime, end: datetime) -> Shift | None:
    def minutes(moment: datetime) -> int:
        since = (moment.date() - day).days * DAY_MINUTES + moment.hour * 60 + moment.minute
        return min(max(since, 0), DAY_MINUTES)

    first, last = minutes(start), minutes(end)
    if start.date() == day:
        # The hour that repeats when the clocks go back ends where it began.
        return first, last if last > first else min(first + 60, DAY_MINUTES)
    return (first, last) if first < last else None


def _entries(day: date, booked: Sequence[Booking]) -> list[Entry]:
    parts = [(part, one) for one in booked if (part := _on(day, one.starts_at, one.ends_at))]
    clusters: list[tuple[list[int], list[tuple[Booking, int, int, int]]]] = []
    for (start, end), booking in sorted(
        parts, key=lambda one: (one[0][0], one[1].resource_id, one[1].unit)
    ):
        if not clusters or start >= max(clusters[-1][0]):
            clusters.append(([], []))
        ends, placed = clusters[-1]
        lane = next((at for at, busy in enumerate(ends) if busy <= start), len(ends))
        ends[lane : lane + 1] = [end]
        placed.append((booking, start, end, lane))
    return [Entry(*one, len(ends)) for ends, placed in clusters for one in placed]


def _open(shop: Shop, day: date, shown: Sequence[Resource]) -> list[Shift]:
    schedules = [Schedule(one, shop.config, clock.now()) for one in shown if one.active]
    shifts = {shift for one in schedules for at in (day - _DAY, day) for shift in one.shifts(at)}
    return sorted({part for shift in shifts if (part := _on(day, *shift))})


def read_calendar(
    services: Services, actor: Actor, slug: str, day: date, span: Span, resource: str | None = None
) -> list[Column]:
    """A day has a column for each resource, and a week, from Monday, one for each day."""
    filtered(Filter, since=day)
    first = day - day.weekday() * _DAY if span == "week" else day
    days = [first + step * _DAY for step in range(7 if span == "week" else 1)]
    with services.db.read() as db:
        shop = open_shop(services, db, actor, Right.READ, slug)
        shown = [one for one in load_resources(db, shop.client.id) if resource in {None, one.ref}]
        found = load_bookings(
            db,
            shop.client.id,
            bookings.c.status == "confirmed",
            bookings.c.resource_id.in_([one.id for one in shown]),
            bookings.c.ends_at > shop.midnight(first),
            bookings.c.starts_at < shop.midnight(days[-1] + _DAY),
        )
        booked = outwardly(db, shop, found)
    if span == "week":
        return [Column(one, None, _open(shop, one, shown), _entries(one, booked)) for one in days]
    columns = []
    for one in shown:
        entries = _entries(day, [booking for booking in booked if booking.resource_id == one.id])
        if entries or resource or (one.active and not one.is_venue):
            columns.append(Column(day, one, _open(shop, day, [one]), entries))
    return columns

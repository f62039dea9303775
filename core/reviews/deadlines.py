"""By when a review should be decided. Only the time within opening hours counts."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from core.config.hours import read_closure, read_week
from core.config.schema import Config

HORIZON = timedelta(days=366)
"""No deadline is further off, however rarely the client is open."""

_Span = tuple[datetime, datetime]


class _Calendar:
    def __init__(self, zone: str, hours: tuple[str, ...], closed: tuple[str, ...]) -> None:
        self._zone, self._week = ZoneInfo(zone), read_week(hours)
        self._closures = [read_closure(line) for line in closed]
        self._days: dict[date, list[_Span]] = {}

    def _shifts(self, day: date) -> list[_Span]:
        """Those that start on this day, in UTC, where an hour is always an hour."""
        if day not in self._days:
            midnight = datetime.combine(day, time(), self._zone)

            def moment(minutes: int) -> datetime:
                return (midnight + timedelta(minutes=minutes)).astimezone(UTC)

            closed = any(closure.covers(day) for closure in self._closures)
            shifts = () if closed else self._week[day.weekday()]
            self._days[day] = sorted((moment(start), moment(end)) for start, end in shifts)
        return self._days[day]

    def open_from(self, moment: datetime) -> Iterator[_Span]:
        """In order, and without overlaps."""
        today, reached = moment.astimezone(self._zone).date(), moment.astimezone(UTC)
        for step in range(-1, HORIZON.days):
            for start, end in self._shifts(today + timedelta(days=step)):
                if end > max(start, reached):
                    yield max(start, reached), end
                    reached = end


_calendar = lru_cache(maxsize=256)(_Calendar)


def _open_from(config: Config, moment: datetime) -> Iterator[_Span]:
    hours, closed = tuple(config.review.opening_hours), tuple(config.review.closed_dates)
    if not hours and not closed:
        return iter([(moment.astimezone(UTC), moment + HORIZON)])
    return _calendar(config.timezone, hours, closed).open_from(moment)


def deadline(config: Config, opened: datetime) -> datetime:
    left = timedelta(minutes=config.review.overdue_minutes)
    for start, end in _open_from(config, opened):
        if left <= end - start:
            return start + left
        left -= end - start
    return opened + HORIZON


def next_opening(config: Config, moment: datetime) -> datetime | None:
    """None while the team is in, and if it is not back within the horizon."""
    start, _ = next(_open_from(config, moment), (moment, moment))
    return start if start > moment else None

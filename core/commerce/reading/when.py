"""When a customer wants to come: what one message says, added to what was said before."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from core.commerce.drafts import When
from core.commerce.reading.days import Days, read_days
from core.commerce.reading.signs import PART, Signs
from core.commerce.reading.times import Times, read_times, within
from core.commerce.reading.words import Token
from core.commerce.schedule import Schedule
from core.languages import languages

_OF_WEIGHT = r"[RWM]-?\d+|#?\d\S*|WEEK|WEEKEND|MONTH"


class Said(NamedTuple):
    days: Days
    times: Times
    stray: list[str]
    """Numbers that are neither."""

    @property
    def anything(self) -> bool:
        return self.days.readings is not None or self.times != Times()

    @property
    def only_a_length(self) -> bool:
        times = self.times
        lasts = times.length is not None or times.until is not None
        return lasts and self.days.readings is None and times.readings is None


def _without_refused(signs: Signs) -> Signs:
    """Takes out "not tomorrow" and "I can't at 5", and gives them."""
    refused = signs.take(r"(?:[^\s,]+ )*CANNOT(?: [^\s,]+)*|NOT(?: [^\s,]+)+", ",")
    return Signs(" , ".join(found[0] for found in refused))


def read_when(
    tokens: Sequence[Token],
    now: datetime,
    language: str,
    since: date | None = None,
    asked: str = "",
) -> Said:
    """`now` is in the client's zone. `asked` is what a bare number is: a day, time or length."""
    signs, month_first = Signs.of(tokens), languages()[language].shop.month_first
    greets = len(tokens) > 2 and (tokens[1].sign == "," or tokens[1].acts == {"filler"})
    if greets and re.fullmatch(PART, tokens[0].sign) and signs.has(_OF_WEIGHT):
        signs = Signs.of(tokens[1:])
    if asked in {"day", "length"} and (bare := re.fullmatch(r"\W*(?:FOR )?(\d\d?)\W*", signs.line)):
        signs = Signs(f"DATE {bare[1]}" if asked == "day" else f"{bare[1]} HOURS")
    if asked == "length":
        signs.rewrite(r"^(\d) H", lambda found: f"FOR {found[0]}")
    refused = _without_refused(signs)
    days = read_days(signs, now.date(), since, month_first=month_first)
    times = read_times(signs, expected=asked == "time")
    if times.from_now is not None and days.readings in (None, [now.date()]):
        then = now + timedelta(minutes=times.from_now)
        days = Days([then.date()])
        times = Times([then.hour * 60 + then.minute], length=times.length)
    elif times.from_now is not None:
        times = Times([], length=times.length)
    if read_days(refused, now.date(), None, month_first=month_first).readings is not None:
        days = days if days.readings else Days([])
    if read_times(refused, expected=False).readings is not None and not times.readings:
        times = times._replace(readings=[])
    return Said(days, times, [found[0] for found in signs.take(r"\d\S*")])


def updated(when: When, said: Said) -> When:
    days, times, changes = said.days, said.times, dict[str, object]()
    if days.readings is not None:
        changes |= {"days": days.readings, "since": days.since}
    if times.readings is not None:
        changes |= {"times": times.readings, "literal": times.literal}
    elif times.part and times.until is None:
        changes["times"] = within(when.times, times.part)
    if times.until is not None:
        starts = when.times if times.readings is None else times.readings
        lengths = [end - start for start in starts for end in times.until if end > start]
        # No length is one that cannot be booked, so it is asked for.
        changes["minutes"] = min(lengths, default=0)
    elif times.part:
        changes["part"] = times.part
    if times.length is not None:
        changes["minutes"] = times.length
    return when.model_copy(update=changes)


def likely_times(when: When, schedule: Schedule) -> list[int]:
    """ "At 2" is 14:00 where nobody can come at night. Whether a slot is taken decides nothing."""
    if len(when.times) < 2:
        return when.times
    week = [schedule.today + timedelta(days=ahead) for ahead in range(1, 8)]
    days = [day for day in when.days if not schedule.day_obstacle(day)]

    def possible(minutes: int, length: int) -> bool:
        starts = (schedule.at(day, minutes) for day in days or week)
        return any(one >= schedule.now and schedule.is_open(one, length) for one in starts)

    left = [one for one in when.times if possible(one, when.minutes or 1)]
    left = left or [one for one in when.times if possible(one, 1)]
    if not left:
        # Either is refused, and the hour of daylight gets the more useful alternatives.
        return [min(when.times, key=lambda one: abs(one - 14 * 60))]
    if when.part and (fitting := within(left, when.part)):
        return fitting
    return left[:1] if when.literal else left

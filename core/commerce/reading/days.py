"""The day that a message names. Where people would differ on it, each reading is kept.

On Wednesday 10 March, "next Monday" is the 15th and "the 5th" is in April. "Next Saturday" and
"Wednesday" have two readings. "04/05" is 4 May in Indonesian and French, and has two in English.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from core.commerce.reading.signs import NO_MEASURE, Signs

_DAY, _WEEK = timedelta(days=1), timedelta(days=7)
# A date without a year that lies less far back than this is past, and not next year's.
_RECENT = timedelta(days=90)
_YEAR = r"(?: ,)?(?: YEAR)?(?: (?P<year>(?:19|20)\d\d))?"
_VAGUE = (
    r"WEEK|WEEKEND|MONTH|YEAR|SOMEDAY|NEXT|DATE|M(?!5\b)\d+|\d+/\d+|\d+ DAY"
    r"|(?:AFTER|BEFORE)(?: THE| DAY)* D"
)


class Days(NamedTuple):
    readings: list[date] | None
    """None if no day is spoken of, and empty if one is but cannot be told."""
    since: date | None = None
    """The start of the week or month that was named without a day."""


def _dates(year: int | None, month: int, day: int, today: date) -> list[date]:
    with suppress(ValueError):
        found = date(year or today.year, month, day)
        return [found if year or found > today - _RECENT else found.replace(year=today.year + 1)]
    return []


def _next_month(day: date) -> date:
    return (day.replace(day=1) + 32 * _DAY).replace(day=1)


def _in_month(number: int, since: date) -> list[date]:
    month = since if number >= since.day else _next_month(since)
    return _dates(month.year, month.month, number, since)


def _coming(weekday: int, since: date) -> date:
    return since + (weekday - since.weekday()) % 7 * _DAY


def _written(signs: Signs, today: date, month_first: bool) -> Iterator[list[date]]:
    """Those with a month."""
    for found in signs.take(r"(\d{4})-(\d+)-(\d+)", "D"):
        yield _dates(int(found[1]), int(found[2]), int(found[3]), today)
    signs.rewrite(r"(?:DATE|THE) (\d\d?)(?:\.| - )(0\d|1[0-2])", lambda m: f"{m[1]}/{m[2]}")
    numeric = r"(?:DATE )?(\d\d?)(?:/|[.-](?=\d+[.-]))(\d\d?)(?:[/.-](\d{4}|\d\d))?"
    for found in signs.take(numeric, "D"):
        a, b, year = int(found[1]), int(found[2]), int(found[3] or 0)
        year += 2000 * (0 < year < 100)
        usual, other = _dates(year, b, a, today), _dates(year, a, b, today)
        yield sorted({*usual, *other}) if month_first else usual or other
    for pattern in (
        rf"(?<!AT )(?<!CLOCK )(?:DATE )?#?(?P<day>\d\d?)(?: OF| MONTH| -)? M(?P<month>\d+){_YEAR}",
        rf"M(?P<month>\d+)(?: THE| DATE)? #?(?P<day>\d\d?){NO_MEASURE}{_YEAR}",
    ):
        for found in signs.take(pattern, "D"):
            yield _dates(int(found["year"] or 0), int(found["month"]), int(found["day"]), today)


def _counted(signs: Signs, today: date) -> Iterator[list[date]]:
    amount = r"(\d{1,3}|A) (DAY|WEEK)"
    for pattern, way in (
        (rf"(?:IN )?{amount} (?:LATER|FROM R0)", 1),
        (rf"IN {amount}", 1),
        (rf"{amount} LAST", -1),
    ):
        for found in signs.take(pattern, "D"):
            count = 1 if found[1] == "A" else int(found[1])
            yield [today + way * count * (_DAY if found[2] == "DAY" else _WEEK)]
    for found in signs.take(r"R(-?\d)", "D"):
        yield [today + int(found[1]) * _DAY]


def _numbered(signs: Signs, today: date, since: date) -> Iterator[list[date]]:
    """Those that give only the day of the month."""
    for pattern in (
        r"DATE (\d\d?)(?! (?:-|UNTIL|OR|AND) \d)",
        rf"THE (\d\d?){NO_MEASURE}",
        r"#(\d\d?)",
    ):
        for found in signs.take(pattern, "D"):
            yield _in_month(int(found[1]), since)

    def dated(found: re.Match[str]) -> str:
        days = [day for day in _in_month(int(found[2]), since) if day.weekday() == int(found[1])]
        return days[0].isoformat() if days else "SOMEDAY" if int(found[2]) > 12 else found[0]

    signs.rewrite(rf"W(\d) (\d\d?){NO_MEASURE}(?! (?:-|TO|UNTIL|IN|\d+)\b)", dated)
    yield from _written(signs, today, month_first=False)


def _weekdays(signs: Signs, today: date, week: date | None) -> Iterator[list[date]]:
    # "Jam 8 malam Jumat" is Thursday's night or Friday's.
    signs.rewrite(r"([\d.:]+) EVE W(\d)", lambda m: f"{m[1]} NIGHT W{m[2]} EVE W{m[2]}")
    signs.rewrite(r"EVE W(\d)", lambda m: f"NIGHT W{(int(m[1]) - 1) % 7}")
    marks = "THIS|NEXT|LAST"
    for found in signs.take(rf"(?:({marks}) )?W(\d)(?: ({marks}))?", "D"):
        mark, day = found[1] or found[3], _coming(int(found[2]), week or today)
        in_this_week = day.weekday() > today.weekday() or day == today + _DAY
        if week or mark == "THIS":
            yield [day]
        elif mark == "LAST":
            yield [day - _WEEK]
        elif mark == "NEXT":
            yield [day + _WEEK] if day == today else [day, day + _WEEK][: 1 + in_this_week]
        else:
            yield [day, day + _WEEK][: 1 + (day == today)]


def read_days(signs: Signs, today: date, since: date | None, *, month_first: bool) -> Days:
    """`since` is from an earlier "next week", which a bare "Friday" then falls in."""
    monday, named = today - today.weekday() * _DAY, None
    if signs.take("WEEK NEXT|NEXT WEEK", "D"):
        named = monday + _WEEK
    elif signs.take("WEEK THIS|THIS WEEK", "D"):
        named = monday
    month = _next_month(today) if signs.take("MONTH NEXT|NEXT MONTH", "D") else None
    if signs.take("MONTH THIS|THIS MONTH", "D"):
        month = today.replace(day=1)
    if signs.has("THIS|NEXT|LAST"):
        since = None
    dated = [
        *_written(signs, today, month_first),
        *_counted(signs, today),
        *_numbered(signs, today, month or since or today),
    ]
    week = named or (since if since and since - today <= _WEEK else None)
    weekdays = list(_weekdays(signs, today, week))
    vague = signs.take(_VAGUE) or not all(dated)
    if vague or ((month or since) and not week and weekdays and not dated):
        return Days([], named or month)
    if not (dated or weekdays):
        soon = signs.has("SOON|NOW") and not (named or month)
        return Days([today] if soon else [] if named or month else None, named or month)
    days = {day for readings in dated for day in readings}
    names = {readings[0].weekday() for readings in weekdays}
    agreeing = {day for day in days if {day.weekday()} == names}
    if len(dated) == 1 and agreeing:
        return Days(sorted(agreeing))
    if named and not all(named <= day < named + _WEEK for day in days):
        return Days([], named)
    return Days(sorted(days.union(*weekdays)))

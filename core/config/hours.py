"""Opening hours and closed dates as people type them. Each line is stored as it was understood."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import groupby

from core import text
from core.languages import languages

DAY_MINUTES = 24 * 60
_NOON = 12 * 60
_DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_LEAP_YEAR = 2000
_LINE_CHARS = 200

_SYNONYMS = {
    r"[\u2010-\u2015−]|\b(?:to|through|thru|until|till|au?(?!\.m)|sampai|s/d|hingga)\b": "-",
    r"&|\b(?:and|et|dan)\b": ",",
    r"\b(?:from|every year|du|de|le|pukul|jam)\b": " ",
    r"\b24/7\b": "00:00-24:00",
    r"(?<!-)(?<!- )\b(?:24 ?h(?:ours|rs)?|all day)\b": "00:00-24:00",
    r"\b(?:daily|every ?day|tous les jours|setiap hari)\b": "mon-sun",
    r"\bweekdays?\b": "mon-fri",
    r"\bweekends?\b": "sat-sun",
    r"\b(?:noon|midi)\b": "12pm",
    r"\b(?:midnight|minuit)\b": "12am",
    r"\b(?:ferme|tutup)\b": "closed",
    r"(?<=\d) ?([ap])\.? ?m\b\.?": r"\1m",
}
_NEXT_DAYS = re.compile(r";|(?:(?<=\d)|(?<=\d[ap]m)|(?<=\dh)|(?<=closed))[ ,]+(?=[a-z]{2})")
_GROUP = re.compile(r"(?P<days>[a-z ,.-]*?)[ :]*(?P<times>closed|\d.*)")
_TIME = re.compile(r"(?P<hour>\d{1,2}?)(?:[:.h]?(?P<minute>[0-5]\d))?(?P<mark>am|pm|h)?")
_DAY = r"\d\d?(?:st|nd|rd|th|er)?"
_DATE = rf"\d{{4}}-\d\d-\d\d|(?:{_DAY} [a-z]+\.?|[a-z]+\.? {_DAY})(?:,? \d{{4}})?"
_DATES = re.compile(rf"({_DATE})(?: ?- ?({_DATE}))?")

Shift = tuple[int, int]
"""Minutes from midnight. An end past 24 hours is on the next day."""
Week = tuple[tuple[Shift, ...], ...]


def _plain(line: str) -> str:
    if len(line) > _LINE_CHARS:
        raise ValueError(f"A line has at most {_LINE_CHARS} characters")
    line = text.fold(line)
    for pattern, meaning in _SYNONYMS.items():
        line = re.sub(pattern, meaning, line)
    return " ".join(line.split())


def _place(word: str, names: Sequence[Sequence[str]]) -> int:
    """Of the one name that starts with the word: in English, or else in another language."""
    word = word.strip(" .")
    for known in names:
        found = [
            place
            for place, name in enumerate(known)
            if f"{text.fold(name)}s".startswith(word) and len(word) > 1
        ]
        if len(found) == 1:
            return found[0]
    raise ValueError


@cache
def _names(what: str) -> list[list[str]]:
    codes = sorted(languages(), key=lambda code: code != "en")
    return [getattr(languages()[code], what) for code in codes]


def _days(typed: str) -> list[int]:
    days: set[int] = set()
    for part in re.findall(r"[^ ,]+", re.sub(" ?- ?", "-", typed)) or ["mon-sun"]:
        first, _, last = part.partition("-")
        start, end = (_place(word, _names("weekdays")) for word in (first, last or first))
        days |= {(start + step) % 7 for step in range((end - start) % 7 + 1)}
    return sorted(days)


def _readings(typed: str) -> list[int]:
    """One time of day, or two for such as "5", which may be morning or afternoon."""
    if not (found := _TIME.fullmatch(typed.strip())):
        raise ValueError
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    morning, marked = hour % 12 * 60 + minute, found["mark"] in {"am", "pm"}
    if hour * 60 + minute > DAY_MINUTES or (marked and hour > 12):
        raise ValueError
    if marked:
        return [morning + _NOON * (found["mark"] == "pm")]
    padded = found["hour"].startswith("0") or (hour >= 10 and ":" in typed)
    if hour > 12 or padded or "h" in typed:
        return [hour * 60 + minute]
    return [morning, morning + _NOON]


def _shift(typed: str, earliest: int) -> Shift:
    """It ends when the clock next shows its end. A start such as "2" takes its cue from that."""
    starts, ends = map(_readings, typed.split("-"))

    def length(start: int) -> int:
        return min((end - start - 1) % DAY_MINUTES + 1 for end in ends)

    if typed.endswith("m"):
        start = min(starts, key=length)
    elif len(ends) == 1:
        # The end is on the 24-hour clock, where 12 is noon.
        start = next((one for one in starts if one >= 60), starts[0])
    else:
        start = next((one for one in starts if one >= earliest), starts[-1])
    start %= DAY_MINUTES
    return start, start + length(start)


def _groups(line: str) -> Iterator[tuple[list[int], list[Shift]]]:
    for part in filter(None, (part.strip(" ,.") for part in _NEXT_DAYS.split(_plain(line)))):
        if not (found := _GROUP.fullmatch(part)):
            raise ValueError
        shifts: list[Shift] = []
        if found["times"] != "closed":
            for typed in re.findall(r"[^ ,/]+", re.sub(" ?- ?", "-", found["times"])):
                shifts.append(_shift(typed, shifts[-1][1] if shifts else 6 * 60))
        yield _days(found["days"]), shifts


def _spell_days(days: Sequence[int]) -> str:
    runs = [
        [_DAYS[day] for _, day in run]
        for _, run in groupby(enumerate(days), lambda pair: pair[1] - pair[0])
    ]
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def _spell_shift(shift: Shift) -> str:
    start, end = shift
    end -= DAY_MINUTES * (end > DAY_MINUTES)
    return f"{start // 60:02}:{start % 60:02}-{end // 60:02}:{end % 60:02}"


def tidy_hours(line: str) -> str:
    try:
        groups = list(_groups(line))
    except ValueError:
        groups = []
    if not groups:
        raise ValueError(
            f"Cannot read {line[:60]!r} as opening hours. Write days, then times, as in "
            "'Mon-Fri 09:00-12:30, 14:00-18:00' or 'Sat 10am-2pm'"
        )
    return "; ".join(
        f"{_spell_days(days)} {', '.join(map(_spell_shift, shifts)) or 'closed'}"
        for days, shifts in groups
    )


def read_week(lines: Sequence[str]) -> Week:
    """Monday first. Lines add up, and a day that any of them calls closed is closed."""
    groups = [group for line in lines for group in _groups(line)]
    closed = {day for days, shifts in groups if not shifts for day in days}
    if not any(shifts for _, shifts in groups):
        groups.append((list(range(7)), [(0, DAY_MINUTES)]))
    return tuple(
        ()
        if day in closed
        else tuple(sorted(shift for days, shifts in groups if day in days for shift in shifts))
        for day in range(7)
    )


@dataclass(frozen=True)
class Closure:
    first: date
    last: date
    yearly: bool

    def covers(self, day: date) -> bool:
        day = day.replace(year=_LEAP_YEAR) if self.yearly else day
        if self.first <= self.last:
            return self.first <= day <= self.last
        return day >= self.first or day <= self.last


def _date(typed: str) -> tuple[date, bool]:
    """With whether it comes every year."""
    if "-" in typed:
        return date.fromisoformat(typed), False
    day, *year = map(int, re.findall(r"\d+", typed))
    month = _place(re.findall(r"\b[a-z]+", typed)[0], _names("months")) + 1
    return date(year[0] if year else _LEAP_YEAR, month, day), not year


def read_closure(line: str) -> Closure:
    try:
        if not (found := _DATES.fullmatch(_plain(line))):
            raise ValueError
        (first, yearly), (last, also_yearly) = _date(found[1]), _date(found[2] or found[1])
    except ValueError:
        raise ValueError(
            f"Cannot read {line[:60]!r} as a date. Write 2027-05-06, or 25 Dec for every year, "
            "or a range such as 2027-08-02 to 2027-08-13"
        ) from None
    if yearly != also_yearly:
        raise ValueError(f"Give both dates of {line!r} a year, or neither")
    if last < first and not yearly:
        raise ValueError(f"{line!r} ends before it starts")
    return Closure(first, last, yearly)


def tidy_closure(line: str) -> str:
    closure = read_closure(line)
    return " to ".join(
        f"{day.day} {_MONTHS[day.month - 1]}" if closure.yearly else day.isoformat()
        for day in dict.fromkeys([closure.first, closure.last])
    )

"""The time of day and the length that a message names, in minutes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from core.commerce.reading.signs import PART, Signs

HALF_DAY, DAY = 12 * 60, 24 * 60
# The hours that people may mean by each. They overlap, and only tell 8:00 from 20:00.
_SPANS: Mapping[str, range] = {
    "AM": range(HALF_DAY),
    "PM": range(HALF_DAY, DAY),
    "MORNING": range(60, HALF_DAY + 1),
    "MIDDAY": range(10 * 60, 17 * 60),
    "AFTERNOON": range(HALF_DAY, 21 * 60),
    "NIGHT": range(17 * 60, DAY + 60),
}
_FRACTIONS = {"HALF": 30, "HALF_TO": 30, "QUARTER": 15}
_AMOUNT = r"(\d{1,3}(?:[.,]\d\d?)?|A)"
_AND_A_BIT = r"(?:(?: AND)?(?: A)? (HALF|HALF_TO(?! \d))|(?: AND)? (\d\d) MINUTES)?"
_LEADS = "CLOCK|AT|FROM|BETWEEN|UNTIL|AFTER|BEFORE|D"
_LINKS = "-|TO|UNTIL|A|AND|OR"
_TO_PART = r"(?: (?:OCLOCK|IN|THE|AT|OF|FROM|ON))*"
# A time in the line: its minutes, then ! if certain, z if written "07:00", h if "9h" or "10:00".
_TIME = rf"T(\d+)([!zh]?)(?:_)(?:{_TO_PART} (AM|PM|{PART}))?"


class Times(NamedTuple):
    readings: list[int] | None = None
    """None if no time is spoken of, and empty if one is but cannot be told."""
    literal: bool = False
    """The first reading is meant, unless the shop is closed then."""
    part: str = ""
    length: int | None = None
    from_now: int | None = None
    until: list[int] | None = None
    """An end that was named without its start."""


def within(readings: Sequence[int], part: str) -> list[int]:
    return [one for one in readings if one in _SPANS[part]]


def _hours(found: re.Match[str]) -> int:
    amount = Decimal(1 if found[1] == "A" else found[1].replace(",", "."))
    return int(amount * 60) + 30 * bool(found[2]) + int(found[3] or 0)


def _mark_hours(signs: Signs) -> None:
    """Each length becomes L and its minutes. In French, "2h" is one only where no time fits."""
    # "Satu setengah jam" ends in the phrase for half an hour.
    signs.rewrite(r"(?<!CLOCK )(?<!AT )([1-6]) 30 MINUTES", lambda m: f"L{int(m[1]) * 60 + 30}")
    signs.rewrite(
        r"(\d) (?:AND A HALF|HALF_TO) (?:HOURS|CLOCK(?! \d))", lambda m: f"L{int(m[1]) * 60 + 30}"
    )
    signs.rewrite(
        rf"(?<!CLOCK ){_AMOUNT} (?:HOURS|CLOCK(?! (?:HALF_TO )?[\d.:]+(?!\S| MINUTES)))"
        + _AND_A_BIT,
        lambda found: f"L{_hours(found)}",
    )
    short = r"([1-6]|A) H(?: AND (HALF)| ([1-5]\d)(?: MINUTES)?)?"
    signs.rewrite(rf"(?:DURING|FOR) {short}", lambda found: f"L{_hours(found)}")
    signs.rewrite(rf"IN {short}", lambda found: f"IN L{_hours(found)}")
    signs.rewrite(r"(?:DURING) (\d+) H", lambda found: f"L{int(found[1][:4]) * 60}")
    if signs.has(r"(?:[7-9]|[12]\d) H|\d\d?[:.]\d\d|AM|PM|12:00!") or signs.has("(?<!A )A H"):
        bare = rf"(?<!A )(?<!AT )(?<!- )(?<!FROM )(?<!UNTIL )(?<!OR ){short}(?! (?:-|UNTIL|OR)\b)"
        signs.rewrite(bare, lambda found: f"L{_hours(found)}")


def _clock(hour: str, minute: str | None = None, flag: str = "", shift: int = 0) -> str:
    if int(hour) * 60 + int(minute or 0) > DAY or int(minute or 0) > 59:
        return "SOMETIME"
    flag = "!" if not 0 < int(hour) <= 12 else "z" if hour[0] == "0" else flag
    return f"T{(int(hour) * 60 + int(minute or 0) + shift) % (DAY + 60)}{flag}_"


def _mark_times(signs: Signs, expected: bool) -> None:
    signs.rewrite(r"(\d\d):00!", lambda m: f"T{int(m[1]) * 60}!_")
    signs.rewrite(r"HALF_TO (\d\d?)", lambda m: _clock(m[1], shift=-30))
    # "Ten to five" is 16:50, or seven hours.
    signs.rewrite(
        r"AT (?:5|10|20|25) TO \d+|(?<!FROM )(?:5 TO [1-4]|10 TO [1-9])", lambda _: "SOMETIME"
    )
    signs.rewrite(r"QUARTER TO (\d\d?)", lambda m: _clock(m[1], shift=-15))
    signs.rewrite(
        r"(HALF|QUARTER|\d\d?)(?: MINUTES)? PAST (\d\d?)",
        lambda m: _clock(m[2], shift=_FRACTIONS.get(m[1]) or int(m[1])),
    )
    signs.rewrite(
        r"(\d\d?)[:.,](\d\d)(?::00)?(?: H)?", lambda m: _clock(m[1], m[2], "h" * (len(m[1]) > 1))
    )
    signs.rewrite(
        r"(\d\d?|A) H(?: (\d\d)(?! H| UNIT))?", lambda m: _clock(m[1].replace("A", "1"), m[2], "h")
    )
    signs.rewrite(
        r"(?:CLOCK|AT) (\d\d?)([0-5]\d)|(\d\d?)([0-5]\d)(?= [AP]M)",
        lambda m: _clock(m[1] or m[3], m[2] or m[4]),
    )
    number = r"(\d\d?)(?: (05|[1-5][05])(?! UNIT| MINUTES))?(?! UNIT| MINUTES)"
    for before, after in (
        (rf"(?:{_LEADS}) ", ""),
        ("", rf"(?={_TO_PART} (?:AM|PM|OCLOCK|{PART})\b)"),
        ("", rf"(?= (?:{_LINKS})(?: CLOCK)? T\d)"),
        (rf"T\d\S*(?: AM| PM| {PART.replace('|', '| ')})? (?:{_LINKS}) ", ""),
        *[("", "")] * (expected and not signs.has(r"T\d\S*|(?:CLOCK|AT) \d+")),
    ):
        signs.rewrite(rf"({before}){number}{after}", lambda m: m[1] + _clock(m[2], m[3]))

    def shifted(found: re.Match[str]) -> str:
        by = _FRACTIONS.get(found[4]) or int(found[4])
        return f"T{(int(found[1]) + (-by if found[3] == 'LESS' else by)) % (DAY + 60)}{found[2]}_"

    signs.rewrite(
        r"T(\d+)(\S?)_ (PLUS|LESS|AND(?= [HQ]))(?: THE)? (HALF|QUARTER|\d\d?)(?: MINUTES)?", shifted
    )


def _readings(found: re.Match[str], part: str) -> list[int]:
    minutes, flag, mark = int(found[1]), found[2], found[3] or part
    if flag == "!":
        return [] if found[3] in {"AM", "MORNING"} and minutes >= 13 * 60 else [minutes]
    early = minutes % HALF_DAY
    if mark and ((fitting := within([early, early + HALF_DAY, early + DAY], mark)) or found[3]):
        return fitting
    if flag == "z":
        return [minutes]
    return [early + HALF_DAY] if early < 60 else [early, early + HALF_DAY]


def _ranges(signs: Signs, part: str) -> Iterator[Times]:
    links = "-|TO|UNTIL|A" + "|AND" * signs.has("BETWEEN")
    for found in signs.take(rf"{_TIME}(?: OCLOCK)? (?:{links})(?: CLOCK| AT)? {_TIME}"):
        first, last = re.finditer(_TIME, found[0])
        # In "11 to 1 in the afternoon", the part of the day is the end's alone.
        starts, ends = _readings(first, "" if last[3] else part), _readings(last, "")
        pairs = [(start, (end - start) % DAY) for start in starts for end in ends]
        length = min((length for _, length in pairs), default=None)
        yield Times([start for start, one in pairs if one == length], first[2] == "h", part, length)


def read_times(signs: Signs, *, expected: bool) -> Times:
    """`expected` says that the time was asked for, so that a bare number is one."""
    _mark_hours(signs)
    _mark_times(signs, expected)
    signs.rewrite(r"(\d{1,4}) MINUTES", lambda found: f"L{found[1]}")
    if ahead := signs.take(r"IN L(\d+)|L(\d+) LATER"):
        lengths = signs.take(r"L(\d+)")
        length = int(lengths[0][1]) if lengths else None
        return Times(from_now=int(ahead[0][1] or ahead[0][2]), length=length)
    signs.rewrite(r"BEFORE (L\d+)", lambda found: found[1])  # "Extend it by an hour."
    lengths_said = {int(found[1]) for found in signs.take(r"L(\d+)")}
    parts = set(re.findall(rf"\b(?:{PART})\b", signs.line))
    part = parts.pop() if len(parts) == 1 else ""
    vague = signs.has(r"SOMETIME|NOW|AFTER|BEFORE|HALF|HALF_TO|QUARTER|LESS T\S+|PAST|\d+:\S+")
    said = list(_ranges(signs, part))
    ends = [_readings(one, "") for one in signs.take(rf"UNTIL(?: CLOCK| AT)? {_TIME}")]
    said += [Times(_readings(one, part), one[2] == "h", part) for one in signs.take(_TIME)]
    lengths_said |= {one.length for one in said if one.length is not None}
    # Two lengths that differ are no length that can be booked, so it is asked for.
    length = lengths_said.pop() if len(lengths_said) == 1 else 0 if lengths_said else None
    if vague or len(said) > 1:
        return Times([], part=part, length=length)
    times = said[0] if said else Times(part=part)
    return times._replace(length=length, until=ends[-1] if ends else None)

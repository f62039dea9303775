"""GrowthBook's assignment, hash version 2. Its SDKs put a visitor in the same arm."""

from collections.abc import Sequence
from itertools import accumulate

_OFFSET, _PRIME, _BUCKETS = 0x811C9DC5, 0x01000193, 10_000

Range = tuple[float, float]


def _fnv1a(text: str) -> int:
    """Over UTF-16 units, as in a browser. UTF-8 bytes would move every id with an accent."""
    raw, state = text.encode("utf-16-le", "surrogatepass"), _OFFSET
    for low, high in zip(raw[::2], raw[1::2], strict=True):
        state = (state ^ (high << 8 | low)) * _PRIME & 0xFFFFFFFF
    return state


def bucket(seed: str, unit: str) -> float:
    return _fnv1a(str(_fnv1a(seed + unit))) % _BUCKETS / _BUCKETS


def ranges(shares: Sequence[float], coverage: float) -> list[Range]:
    """Each starts where it would at full coverage, so a ramp only ever adds to an arm."""
    starts = accumulate(shares, initial=0.0)
    return [(start, start + coverage * share) for share, start in zip(shares, starts, strict=False)]


def arm_at(place: float, arms: Sequence[Range]) -> int | None:
    return next((arm for arm, (start, end) in enumerate(arms) if start <= place < end), None)


def assign(seed: str, unit: str, shares: Sequence[float], coverage: float) -> int | None:
    """None for a unit that the experiment does not take in."""
    return arm_at(bucket(seed, unit), ranges(shares, coverage))

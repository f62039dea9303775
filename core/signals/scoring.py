"""A conversation's interest score, from the signals that its messages fired."""

from collections import Counter
from collections.abc import Iterable, Sequence

from core.config.schema import Config
from core.signals.findings import Fired


def points(counted: Iterable[str], config: Config) -> dict[str, float]:
    """What each signal adds, at today's weight and cap. A name comes once for each count."""
    active = config.active_signals
    return {
        name: active[name].weight * min(times, active[name].cap)
        for name, times in Counter(counted).items()
        if name in active
    }


def interest_score(counted: Iterable[str], config: Config) -> float:
    return round(sum(points(counted, config).values()), 6)


def count(
    counted: Sequence[str], marks: Sequence[str], fired: Iterable[Fired], config: Config
) -> tuple[list[str], list[str]]:
    """The signals counted and their marks, after one more message."""
    counted, marks = list(counted), list(marks)
    for one in fired:
        signal = config.signals.get(one.signal)
        cap, times = signal.cap if signal else 1, counted.count(one.signal)
        is_new = bool(one.marks) and set(marks).isdisjoint(one.marks)
        if times == 0 or (times < cap and is_new):
            counted.append(one.signal)
            marks += one.marks if cap > 1 else []
    return sorted(counted), marks

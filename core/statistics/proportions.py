"""A proportion and its 95 % interval, from plain or weighted counts."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

_TAIL = 0.025


@dataclass(frozen=True)
class Tally:
    """Trials that each stand for `weight` members of the population."""

    hits: int
    trials: int
    weight: float = 1


@dataclass(frozen=True)
class Proportion:
    rate: float
    low: float
    high: float
    trials: int
    effective_trials: float
    """How many equally weighted trials would say as much."""


def rate(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def clopper_pearson(hits: float, trials: float) -> tuple[float, float]:
    """Wilson's interval is narrower, but misses too often when hits are rare, as errors are."""
    # Imported on first use: a server that only answers never needs SciPy.
    from scipy.special import betaincinv

    misses = trials - hits
    low = betaincinv(hits, misses + 1, _TAIL) if hits > 0 else 0
    high = betaincinv(hits + 1, misses, 1 - _TAIL) if misses > 0 else 1
    return float(low), float(high)


def proportion(tallies: Sequence[Tally]) -> Proportion | None:
    """Korn and Graubard's interval: Clopper–Pearson at the effective sample size."""
    total = sum(one.weight * one.trials for one in tallies)
    if not total:
        return None
    share = sum(one.weight * one.hits for one in tallies) / total
    effective = total**2 / sum(one.weight**2 * one.trials for one in tallies)
    # That is Kish's size, which is too large when the heavy trials are the ones that hit.
    spread = sum(
        one.weight**2 * (one.hits * (1 - share) ** 2 + (one.trials - one.hits) * share**2)
        for one in tallies
    )
    if spread:
        effective = min(effective, share * (1 - share) * total**2 / spread)
    low, high = clopper_pearson(share * effective, effective)
    return Proportion(share, low, high, sum(one.trials for one in tallies), effective)


def more_trials(found: Proportion, margin: float) -> int:
    """About how many more, weighted like these, would make the interval ± `margin` wide."""
    if found.high - found.low <= 2 * margin:
        return 0
    # Half a hit keeps a short run without any from promising that there never will be one.
    expected = (found.rate * found.effective_trials + 0.5) / (found.effective_trials + 1)

    def enough(trials: int) -> bool:
        low, high = clopper_pearson(expected * trials, trials)
        return high - low <= 2 * margin

    needed = bisect_left(range(math.ceil(2 / margin**2)), True, lo=1, key=enough)
    return max(1, math.ceil((needed / found.effective_trials - 1) * found.trials))

"""With a planted effect: the day of the verdict beside GrowthBook's, and the planner's promise."""

import math
from collections.abc import Callable

import numpy as np

from bench.experiments.worlds import World, coin, conversations, returning
from core.experiments.planning import visitors_needed
from core.experiments.records import Design, Variant
from core.statistics.sequential import ALPHA, Sample, sample_of, sequential

_DAYS, _A_DAY, _RATE = 120, 500, 0.03
_GROWTHBOOK_TUNING = 5000


def _growthbook(effect: float, variance: float, units: float) -> bool:
    """Its published interval, written out here apart from ours."""
    rho2 = (-2 * math.log(ALPHA) + math.log(-2 * math.log(ALPHA) + 1)) / _GROWTHBOOK_TUNING
    spread = 2 * (units * rho2 + 1) / (units**2 * rho2)
    spread *= math.log(math.sqrt(units * rho2 + 1) / ALPHA)
    return variance > 0 and abs(effect) > math.sqrt(variance * units * spread)


def growthbook_absolute(a: Sample, b: Sample) -> bool:
    return _growthbook(b.mean - a.mean, a.noise + b.noise, a.units + b.units)


def growthbook_relative(a: Sample, b: Sample) -> bool:
    """Its default: the lift, with the delta method's variance."""
    if not a.mean:
        return False
    variance = b.noise / a.mean**2 + a.noise * b.mean**2 / a.mean**4
    return _growthbook(b.mean / a.mean - 1, variance, a.units + b.units)


def ours(a: Sample, b: Sample) -> bool:
    return bool((found := sequential(a, b)) and found.p < ALPHA)


def decision_days(
    lift: float, runs: int, days: int = _DAYS, control: int = _A_DAY
) -> list[list[int]]:
    """Of each run's first right verdict: ours, then GrowthBook's two. `days` + 1 is never."""
    rng, tests = np.random.default_rng(7), (ours, growthbook_relative, growthbook_absolute)
    found = []
    for _ in range(runs):
        sizes = ((_RATE, control), (_RATE * (1 + lift), 2 * _A_DAY - control))
        arms = [coin(rate)(rng, [size] * days) for rate, size in sizes]
        pairs = enumerate(zip(*arms, strict=True), 1)
        looks = [(day, (a, b)) for day, (a, b) in pairs if (b.mean - a.mean) * lift > 0]
        found.append([next((d for d, pair in looks if test(*pair)), days + 1) for test in tests])
    return found


def planned_power(
    world: Callable[[float], World], sample: Sample, rate: float, weights: list[int], runs: int
) -> tuple[int, float]:
    """The planned size for a rise of 30 %, and how often one look at that size finds it."""
    variants = [Variant(name=str(place), weight=one) for place, one in enumerate(weights)]
    design, rng = Design(name="plan", variants=variants), np.random.default_rng(7)
    visitors = visitors_needed(design, sample, 0.3)
    assert visitors
    found = 0
    for _ in range(runs):
        (a,) = world(rate)(rng, [round(visitors * design.shares[0])])
        (b,) = world(rate * 1.3)(rng, [round(visitors * design.shares[-1])])
        found += bool((one := sequential(a, b, len(weights) - 1)) and one.difference.low > 0)
    return visitors, found / runs


def measure() -> None:
    even = [(lift, _A_DAY) for lift in (0.15, 0.2, 0.3, 0.5, 1, -0.3)]
    for lift, control in [*even, (0.3, 900), (-0.3, 900)]:
        days = np.array(decision_days(lift, 1000, control=control))
        medians, later = np.median(days, axis=0), (days[:, :1] > days[:, 1:]).mean(0)
        print(
            f"Lift {lift:+.0%}, {control} a day in the control: median day {medians[0]:g}. "
            f"GrowthBook on the lift {medians[1]:g} "
            f"(sooner in {later[0]:.1%} of runs), on the difference {medians[2]:g} ({later[1]:.1%})"
        )
    for rate, weights in ((0.03, [1, 1]), (0.2, [1, 1]), (0.1, [1, 1, 1]), (0.1, [9, 1])):
        visitors, power = planned_power(
            coin, Sample(1, rate, rate * (1 - rate)), rate, weights, 4000
        )
        print(f"Plan at {rate:.0%}, split {weights}: {visitors:,} visitors, power {power:.1%}")
    past = conversations(np.random.default_rng(7), [50_000], 0.1, 2, 1)
    seen = sample_of(past[0][0], past[1][0])
    assert seen
    visitors, power = planned_power(
        lambda rate: returning(rate, 2, 1), Sample(1, seen.mean, seen.variance), 0.1, [1, 1], 1000
    )
    print(f"Plan with several conversations per visitor: {visitors:,} visitors, power {power:.1%}")

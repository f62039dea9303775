"""Comparing two means in a way that holds however often, and whenever, somebody looks.

The boundary is Robbins' normal mixture, as an asymptotic confidence sequence (Waudby-Smith and
others, "Time-uniform central limit theory and asymptotic confidence sequences").
"""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

ALPHA = 0.05
POWER = 0.8
LEAST_UNITS = 30
"""In each arm. With fewer, a variance is too rough a guess to decide on."""
MOST_UNITS = 10**10

# The boundary is tightest near this many units. From 1,000 to 100,000 it costs about a fifth more
# than one tuned to the true size at worst, and nobody can tune it after seeing the data.
_TIGHTEST_AT = 5_000
_MIXTURE = (-2 * math.log(ALPHA) + math.log(1 - 2 * math.log(ALPHA))) / _TIGHTEST_AT
_ROUNDING = 1e-13


@dataclass(frozen=True)
class Sample:
    units: float
    mean: float
    variance: float
    """Of one unit."""
    binary: bool = False
    """Each unit is one yes or no."""

    @property
    def noise(self) -> float:
        """The variance of the mean."""
        return self.variance / self.units


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Finding:
    p: float
    difference: Interval


def sample_of(totals: ArrayLike, counts: ArrayLike) -> Sample | None:
    """Σ totals ÷ Σ counts, from one total and one count for each unit.

    A unit's rows are not independent, so the variance is the delta method's. Where every count
    is 1 that is the usual one.
    """
    y, x = np.asarray(totals, float), np.asarray(counts, float)
    y, x = y[x > 0], x[x > 0]
    if not len(x):
        return None
    mean = float(y.sum() / x.sum())
    residuals = (y - mean * x) / x.mean()
    variance = float(residuals @ residuals) / max(len(x) - 1, 1)
    constant = math.sqrt(variance) <= _ROUNDING * abs(mean)
    binary = bool(((x == 1) & ((y == 0) | (y == 1))).all())
    return Sample(len(x), mean, 0 if constant else variance, binary)


def _gap(control: Sample, variant: Sample) -> float:
    gap = variant.mean - control.mean
    return 0 if abs(gap) <= _ROUNDING * abs(control.mean) else gap


def _cautious_noise(control: Sample, variant: Sample) -> float:
    """The larger of Welch's variance of the difference and the pooled one. Even arms have one.

    A small arm that has not yet met a rare or huge value understates its own variance, and one
    that has met it overstates the pooled mean's. Each mistake alone would crown false winners.
    """
    units = control.units + variant.units
    squares = sum((one.units - 1) * one.variance for one in (control, variant))
    if not squares:
        # Two constants differ by all the spread that there is.
        return _gap(control, variant) ** 2 / units
    pooled = squares / (units - 2) * (1 / control.units + 1 / variant.units)
    return max(control.noise + variant.noise, pooled)


def boundary(units: float, variants: int = 1) -> float:
    """In standard errors. Several variants share the error rate equally."""
    time = units * _MIXTURE
    return math.sqrt((1 + 1 / time) * (math.log1p(time) - 2 * math.log(ALPHA / variants)))


def sequential(control: Sample, variant: Sample, variants: int = 1) -> Finding | None:
    """The p-value is below `ALPHA` exactly when the interval leaves out zero."""
    if min(control.units, variant.units) < LEAST_UNITS:
        return None
    if not (noise := _cautious_noise(control, variant)):
        return None
    gap, units = _gap(control, variant), control.units + variant.units
    time = units * _MIXTURE
    log_evidence = (gap**2 / noise * time / (1 + time) - math.log1p(time)) / 2
    reach = boundary(units, variants) * math.sqrt(noise)
    return Finding(min(1, variants * math.exp(-log_evidence)), Interval(gap - reach, gap + reach))


def fixed_horizon(control: Sample, variant: Sample) -> Finding | None:
    """The usual test, good for one look: pooled z for yes or no, and otherwise Welch's t."""
    # Imported on first use: a server that only answers never needs SciPy.
    from scipy.special import ndtr, stdtr, stdtrit

    arms, gap = (control, variant), _gap(control, variant)
    if min(one.units for one in arms) < 2:
        return None
    if control.binary and variant.binary:
        rate = sum(one.mean * one.units for one in arms) / sum(one.units for one in arms)
        if not 0 < rate < 1:
            return None
        p = 2 * ndtr(-abs(gap) / math.sqrt(sum(rate * (1 - rate) / one.units for one in arms)))
        noise = sum(one.mean * (1 - one.mean) / one.units for one in arms)
        reach = NormalDist().inv_cdf(1 - ALPHA / 2) * math.sqrt(noise)
    elif noise := control.noise + variant.noise:
        freedom = 1 / sum((one.noise / noise) ** 2 / (one.units - 1) for one in arms)
        p = 2 * stdtr(freedom, -abs(gap) / math.sqrt(noise))
        reach = float(stdtrit(freedom, 1 - ALPHA / 2)) * math.sqrt(noise)
    else:
        return None
    return Finding(float(p), Interval(gap - reach, gap + reach))


def lift(control: Sample, variant: Sample) -> float | None:
    return _gap(control, variant) / abs(control.mean) if control.mean else None


def lift_interval(control: Sample, variant: Sample, finding: Finding) -> Interval | None:
    """Fieller's, which leaves out zero when `finding` does. None while it has no bounds."""
    if not (control.variance and variant.variance):
        return None
    reach = (finding.difference.high - finding.difference.low) / 2
    scale = reach**2 / (control.noise + variant.noise)
    if (base := control.mean**2 - scale * control.noise) <= 0:
        return None
    centre = control.mean * variant.mean / base - 1
    spread = math.sqrt(scale * (variant.noise * base + control.noise * variant.mean**2)) / base
    centre *= math.copysign(1, control.mean)
    return Interval(centre - spread, centre + spread)


def units_needed(
    control: Sample, variant: Sample, variants: int = 1, power: float = POWER
) -> int | None:
    """The experiment's size at which `sequential` tells these two apart with that chance.

    Each sample's `units` is its share of the experiment. Looking earlier only adds chances.
    """
    margin = NormalDist().inv_cdf(power)

    def enough(units: int) -> bool:
        a, b = (replace(one, units=one.units * units) for one in (control, variant))
        if (found := sequential(a, b, variants)) is None:
            return False
        return max(found.difference.low, -found.difference.high) > margin * math.sqrt(
            a.noise + b.noise
        )

    needed = bisect_left(range(MOST_UNITS), True, key=enough)
    return needed if needed < MOST_UNITS else None

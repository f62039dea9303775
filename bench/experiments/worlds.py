"""Simulated arms. Each gives its sample as it stands at the end of every day."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from core.statistics.sequential import Sample

Array = NDArray[np.float64]
World = Callable[[Generator, Sequence[int]], list[Sample]]
"""Takes the number of new visitors on each day."""


def _samples(units: Array, means: Array, squares: Array, *, binary: bool = False) -> list[Sample]:
    """`squares` sums the squared residuals."""
    variances = np.maximum(squares, 0) / np.maximum(units - 1, 1)
    rows = zip(units.tolist(), means.tolist(), variances.tolist(), strict=True)
    return [Sample(size, mean, variance, binary) for size, mean, variance in rows]


def coin(rate: float) -> World:
    def draw(rng: Generator, arrivals: Sequence[int]) -> list[Sample]:
        units = np.cumsum(arrivals, dtype=float)
        means = rng.binomial(arrivals, rate).cumsum() / units
        return _samples(units, means, units * means * (1 - means), binary=True)

    return draw


def revenue(buyers: float, sigma: float) -> World:
    """Most spend nothing, and a buyer's amount is log-normal."""

    def draw(rng: Generator, arrivals: Sequence[int]) -> list[Sample]:
        day = np.repeat(np.arange(len(arrivals)), rng.binomial(arrivals, buyers))
        spent, units = rng.lognormal(3, sigma, len(day)), np.cumsum(arrivals, dtype=float)
        total, squared = (np.bincount(day, spent**n, len(arrivals)).cumsum() for n in (1, 2))
        return _samples(units, total / units, squared - total**2 / units)

    return draw


def conversations(
    rng: Generator, arrivals: Sequence[int], rate: float, returns: float, within_days: int
) -> tuple[Array, Array]:
    """Conversions and conversations so far, by day and visitor.

    Visitors differ both in how often they come back and in how readily they convert.
    """
    days, size = len(arrivals), sum(arrivals)
    again = np.repeat(np.arange(size), rng.poisson(rng.exponential(returns, size)))
    first = np.repeat(np.arange(days), arrivals)
    visitor = np.concatenate([np.arange(size), again])
    day = np.concatenate([first, first[again] + rng.integers(0, within_days, len(again))])
    converts = rng.random(len(visitor)) < rng.beta(rate, 1 - rate, size)[visitor]
    cell, seen = day * size + visitor, day < days
    y, x = (
        np.bincount(cell[rows], minlength=days * size).reshape(days, size).cumsum(0, dtype=float)
        for rows in (seen & converts, seen)
    )
    return y, x


def returning(rate: float, returns: float, within_days: int, *, naive: bool = False) -> World:
    """`naive` takes each conversation for a visitor of its own."""

    def draw(rng: Generator, arrivals: Sequence[int]) -> list[Sample]:
        y, x = conversations(rng, arrivals, rate, returns, within_days)
        talks, units = x.sum(1), np.cumsum(arrivals, dtype=float)
        means = y.sum(1) / talks
        if naive:
            return _samples(talks, means, talks * means * (1 - means), binary=True)
        yy, xy, xx = (np.einsum("dv,dv->d", a, b) for a, b in ((y, y), (x, y), (x, x)))
        return _samples(units, means, (yy - 2 * means * xy + means**2 * xx) * (units / talks) ** 2)

    return draw

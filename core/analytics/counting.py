"""Counting distinct visitors exactly, without sorting millions again whenever one more arrives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from core.analytics.columns import Array, distinct

FEW = 20_000
_SIEVE = 2**20
_AT_ONCE = 2**16


@dataclass(unsafe_hash=True)
class _Keys:
    """The keys are digests, so their number and their sum are a digest of them all."""

    mark: tuple[tuple[int, int], ...]
    arrays: list[Array] = field(compare=False)


@lru_cache(maxsize=4096)
def _counted(keys: _Keys) -> int:
    return distinct(*keys.arrays)


def _remembered(arrays: Sequence[Array]) -> int:
    keys = _Keys(tuple((len(one), int(one.sum())) for one in arrays), list(arrays))
    count = _counted(keys)
    # The cache keeps `keys`, and must not keep the arrays with it.
    keys.arrays.clear()
    return count


def _maybe_among(recent: Array, earlier: Sequence[Array]) -> Array:
    """Those earlier ones that share their low bits with a recent one: all that came back."""
    sieve = np.zeros(_SIEVE, bool)
    sieve[recent & (_SIEVE - 1)] = True
    parts = (one[n : n + _AT_ONCE] for one in earlier for n in range(0, len(one), _AT_ONCE))
    return np.concatenate([recent[:0], *(part[sieve[part & (_SIEVE - 1)]] for part in parts)])


def count_visitors(*sightings: tuple[Array, Array]) -> int:
    """Each pair is visitors and their days, in order of day. Only the last day keeps changing."""
    every = [visitors for visitors, _ in sightings]
    if sum(map(len, every)) <= FEW:
        return distinct(*every)
    last = max(days[-1] for _, days in sightings if len(days))
    halves = [np.split(visitors, [np.searchsorted(days, last)]) for visitors, days in sightings]
    earlier, latest = zip(*halves, strict=True)
    if not any(map(len, earlier)):
        return _remembered(latest)
    recent = np.concatenate(latest)
    maybe = _maybe_among(recent, earlier)
    return _remembered(earlier) + _remembered([recent, maybe]) - _remembered([maybe])

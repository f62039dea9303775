"""Whether a group converts differently from all the others."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from core.analytics.figures import Figures

Verdict = Literal["better", "worse", "alike", "too_few"]

_ALPHA = 0.05
_LEAST_EXPECTED = 5


@dataclass(frozen=True)
class Contrast:
    verdict: Verdict
    others: float | None
    """The conversion of all other conversations."""


def _contrast(group: Figures, total: Figures, alpha: float) -> Contrast:
    """The z-test of two proportions, with Yates's correction."""
    hits, size = group.basis("conversion")
    all_hits, everyone = total.basis("conversion")
    rest = everyone - size
    others = (all_hits - hits) / rest if rest else None
    pooled = all_hits / everyone if everyone else 0
    if others is None or min(size, rest) * min(pooled, 1 - pooled) < _LEAST_EXPECTED:
        return Contrast("too_few", others)
    weight, gap = 1 / size + 1 / rest, hits / size - others
    z = max(0, abs(gap) - weight / 2) / math.sqrt(pooled * (1 - pooled) * weight)
    if math.erfc(z / math.sqrt(2)) >= alpha:
        return Contrast("alike", others)
    return Contrast("better" if gap > 0 else "worse", others)


def contrasts(groups: Sequence[Figures], total: Figures) -> list[Contrast]:
    """With Bonferroni's correction: among many groups, one stands out by chance alone."""
    tests = len(groups) if len(groups) > 2 else 1
    return [_contrast(group, total, _ALPHA / tests) for group in groups]

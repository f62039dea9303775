"""Whether units fell into the arms as planned."""

from collections.abc import Sequence
from dataclasses import dataclass

ALARM_BELOW = 0.001
_LEAST_EXPECTED = 5


@dataclass(frozen=True)
class SampleRatio:
    p: float
    chi_square: float | None
    """None if an arm that was planned to be empty is not."""
    degrees_of_freedom: int

    @property
    def mismatch(self) -> bool:
        return self.p < ALARM_BELOW


def sample_ratio(units: Sequence[int], weights: Sequence[float]) -> SampleRatio | None:
    # Imported on first use: a server that only answers never needs SciPy.
    from scipy.special import bdtr, bdtrc, chdtrc

    total = sum(units)
    arms = [(seen, w / sum(weights)) for seen, w in zip(units, weights, strict=True) if w]
    freedom = len(arms) - 1
    if sum(seen for seen, _ in arms) < total:
        return SampleRatio(0, None, freedom)
    if not total or not freedom:
        return None
    chi_square = sum((seen - share * total) ** 2 / (share * total) for seen, share in arms)
    p = float(chdtrc(freedom, chi_square))
    if p < ALARM_BELOW and min(share for _, share in arms) * total < _LEAST_EXPECTED:
        # Chi-square takes the first visitor of a 5 % arm for a fault, so binomial tails confirm it.
        tail = min(min(bdtr(n, total, share), bdtrc(n - 1, total, share)) for n, share in arms)
        p = min(1, max(p, 2 * freedom * float(tail)))
    return SampleRatio(p, chi_square, freedom)

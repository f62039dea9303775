"""From each arm's sample to the verdicts. Live experiments and files are judged alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from core.statistics import sequential
from core.statistics.sample_ratio import SampleRatio, sample_ratio
from core.statistics.sequential import ALPHA, Interval, Sample

Verdict = Literal["better", "worse", "undecided", "invalid"]


@dataclass(frozen=True)
class Group:
    name: str
    weight: float
    units: int
    """All that were assigned to it, with or without a value."""
    sample: Sample | None


class Arm(BaseModel):
    name: str
    units: int
    mean: float | None
    planned_share: float


class Comparison(BaseModel):
    """A variant against the control. Intervals are 95 %, and sequential but for the last."""

    variant: str
    verdict: Verdict = "undecided"
    lift: float | None = None
    p_fixed: float | None = None
    p_sequential: float | None = None
    difference: float | None = None
    interval: Interval | None = None
    lift_interval: Interval | None = None
    fixed_interval: Interval | None = None


class Analysis(BaseModel):
    arms: list[Arm]
    """The control comes first."""
    srm_p: float | None
    srm: SampleRatio | None
    comparisons: list[Comparison]

    @property
    def mismatch(self) -> bool:
        return bool(self.srm and self.srm.mismatch)

    @property
    def winner(self) -> Comparison | None:
        """The one that is furthest ahead, of those that beat the control."""
        better = [one for one in self.comparisons if one.verdict == "better"]
        return max(better, key=lambda one: abs(one.difference or 0), default=None)

    def mean(self, name: str) -> float | None:
        return next(arm.mean for arm in self.arms if arm.name == name)

    def of(self, variant: str) -> Comparison:
        return next(one for one in self.comparisons if one.variant == variant)


def _compare(control: Group, group: Group, variants: int, lower_is_better: bool) -> Comparison:
    found, a, b = Comparison(variant=group.name), control.sample, group.sample
    if a is None or b is None:
        return found
    found.lift, found.difference = sequential.lift(a, b), b.mean - a.mean
    if fixed := sequential.fixed_horizon(a, b):
        found.p_fixed, found.fixed_interval = fixed.p, fixed.difference
    if anytime := sequential.sequential(a, b, variants):
        found.p_sequential, found.interval = anytime.p, anytime.difference
        found.lift_interval = sequential.lift_interval(a, b, anytime)
        if anytime.p < ALPHA:
            found.verdict = "better" if (b.mean < a.mean) == lower_is_better else "worse"
    return found


def judge(groups: Sequence[Group], *, lower_is_better: bool = False, among: int = 1) -> Analysis:
    """The first group is the control. `among` so many analyses share one error rate."""
    control, *others = groups
    weights = [group.weight for group in groups]
    variants = among * max(1, sum(group.weight > 0 for group in others))
    ratio = sample_ratio([group.units for group in groups], weights)
    comparisons = [_compare(control, group, variants, lower_is_better) for group in others]
    if ratio and ratio.mismatch:
        for one in comparisons:
            one.verdict = "invalid"
    arms = [
        Arm(
            name=group.name,
            units=group.units,
            mean=group.sample.mean if group.sample else None,
            planned_share=group.weight / sum(weights),
        )
        for group in groups
    ]
    return Analysis(arms=arms, srm_p=ratio.p if ratio else None, srm=ratio, comparisons=comparisons)

"""The confidence that keeps wrong routes within an error budget, fitted on held-out examples."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.config.schema import OUT_OF_SCOPE
from core.intents.lexicon import Numbers
from core.intents.model import IntentModel, Model
from core.models.vectors import Vector

# The error rate must be within the budget at this one-sided level, not merely in the sample.
_LEVEL = 0.95
# Examples show how often intents are mixed up, not how much traffic is about none of them.
LOWEST = 0.4


@dataclass(frozen=True)
class Fit:
    threshold: float | None
    """None if the examples cannot vouch for the budget; `why_not` then says so."""
    accepted: float = 0
    wrong: float = 0
    why_not: str = ""

    def describe(self) -> str:
        if self.threshold is None:
            return f"{self.why_not} Until then the fixed threshold holds."
        return (
            f"A route needs {self.threshold:.1%} confidence. Of the held-out examples, "
            f"{self.accepted:.0%} are routed, {self.wrong:.1%} of those wrongly, and "
            f"{1 - self.accepted:.0%} go to clarification or review."
        )


@dataclass(frozen=True)
class Curve:
    """What each threshold would have done to the held-out examples, strictest first."""

    thresholds: Vector
    accepted: Numbers
    wrong: Numbers
    in_scope_accepted: Numbers
    in_scope: int

    @classmethod
    def of(cls, model: Model) -> "Curve":
        if not isinstance(model, IntentModel):
            nothing = np.zeros(0, int)
            return cls(np.zeros(0, np.float32), nothing, nothing, nothing, 0)
        guesses, confidences = model.held_out.guesses, model.held_out.confidences.round(4)
        outside = np.array([name == OUT_OF_SCOPE for name in model.intents])
        routed = np.flatnonzero((guesses >= 0) & ~outside[guesses] & (confidences >= LOWEST))
        order = routed[np.argsort(-confidences[routed], kind="stable")]
        # A threshold takes all of a tie or none of it.
        last = np.flatnonzero(np.diff(confidences[order], append=-1))
        return cls(
            confidences[order][last],
            last + 1,
            (guesses != model.labels)[order].cumsum()[last],
            (~outside[model.labels[order]]).cumsum()[last],
            int(((guesses >= 0) & ~outside[model.labels]).sum()),
        )

    @cached_property
    def at_most(self) -> Vector:
        """The Clopper–Pearson bound on each threshold's error rate."""
        from scipy.special import betaincinv

        right = self.accepted - self.wrong
        bound: Vector = np.where(right > 0, betaincinv(self.wrong + 1, right.clip(1), _LEVEL), 1)
        return bound

    def fit(self, budget: float) -> Fit:
        if len(within := np.flatnonzero(self.at_most <= budget)):
            at = within[-1]
            lowest = LOWEST if at == len(self.thresholds) - 1 else float(self.thresholds[at])
            share = self.in_scope_accepted[at] / max(self.in_scope, 1)
            return Fit(round(lowest, 4), float(share), float(self.wrong[at] / self.accepted[at]))
        needed = math.ceil(math.log(1 - _LEVEL) / math.log1p(-budget))
        promise = f"at most {budget * 100:g} % wrong"
        if self.in_scope < 3 * needed:
            return Fit(
                None,
                why_not=f"There are too few examples to promise {promise}. That takes {needed:,} "
                f"confident held-out routes without a mistake, and this version has "
                f"{self.in_scope:,} held-out examples in all. Add examples and train again.",
            )
        return Fit(
            None,
            why_not=f"No threshold gives {promise}: even the surest routes err more often. "
            "Fix overlapping intents and mislabelled examples, or allow more errors.",
        )

"""Whether two sets of turns differ by more than chance. Pure functions of their tallies."""

import math
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, computed_field

from core.tracing.tallies import ERROR, Tally, Timings

LEAST_TURNS = 30
_Z = 1.96


class Estimate(BaseModel):
    count: int
    value: float | None
    low: float | None = None
    high: float | None = None
    """With `low`, a 95% interval. None if there are too few to give one."""


class Difference(BaseModel):
    measure: str
    unit: Literal["ms", "share"]
    before: Estimate
    after: Estimate

    @computed_field  # type: ignore[prop-decorator]
    @property
    def verdict(self) -> Literal["higher", "lower", "unclear", "too_few"]:
        """Clear only if the intervals are apart, which is strict enough for a table of many."""
        old, new = self.before, self.after
        if old.low is None or old.high is None or new.low is None or new.high is None:
            return "too_few"
        return "higher" if new.low > old.high else "lower" if new.high < old.low else "unclear"


def percentile_estimate(timings: Timings, percent: int) -> Estimate:
    """The interval is between two ranks, so it assumes nothing of the times' distribution."""
    count, share = timings.count, percent / 100
    found = Estimate(count=count, value=timings.percentile(percent))
    reach = _Z * math.sqrt(count * share * (1 - share))
    low = timings.ranked(math.floor(count * share - reach))
    high = timings.ranked(math.ceil(count * share + reach) + 1)
    if count >= LEAST_TURNS and low and high:
        found.low, found.high = low / (1 + ERROR), high / (1 - ERROR)
    return found


def share_estimate(hits: int, count: int) -> Estimate:
    """With Wilson's interval."""
    found = Estimate(count=count, value=hits / count if count else None)
    if count >= LEAST_TURNS:
        middle = (hits + _Z**2 / 2) / (count + _Z**2)
        reach = _Z * math.sqrt(hits * (count - hits) / count + _Z**2 / 4) / (count + _Z**2)
        found.low, found.high = max(middle - reach, 0), min(middle + reach, 1)
    return found


def _shares(tally: Tally) -> dict[str, int]:
    return {
        "With an error": tally.runs.errors,
        "Passed to a person": tally.actions.get("escalate", 0),
        "Suggested pages": tally.actions.get("suggest", 0),
        "Had no answer": tally.actions.get("no_answer", 0),
        "Asked to clarify": tally.actions.get("clarify", 0),
        "Refused": tally.actions.get("refuse", 0),
        "Intent by rule": tally.layers.get("rule", 0),
        "Intent by the classifier": tally.layers.get("local", 0),
        "Intent by the chat model": tally.layers.get("llm", 0),
    }


def _times(name: str, percent: int, before: Timings, after: Timings) -> Difference:
    old, new = percentile_estimate(before, percent), percentile_estimate(after, percent)
    return Difference(measure=f"{name} p{percent}", unit="ms", before=old, after=new)


def differences(before: Tally, after: Tally) -> Iterator[Difference]:
    """Of the nodes, only those whose median clearly moved."""
    yield from (_times("Turn", percent, before.runs, after.runs) for percent in (50, 95))
    for (measure, old), new in zip(_shares(before).items(), _shares(after).values(), strict=True):
        yield Difference(
            measure=measure,
            unit="share",
            before=share_estimate(old, before.runs.count),
            after=share_estimate(new, after.runs.count),
        )
    for name in sorted(before.nodes.keys() & after.nodes.keys()):
        moved = _times(name, 50, before.nodes[name], after.nodes[name])
        if moved.verdict in {"higher", "lower"}:
            yield moved

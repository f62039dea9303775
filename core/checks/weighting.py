"""From counts of checks to an error rate. Pure."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from pydantic import BaseModel

from core.checks.judging import FAULTS
from core.statistics.proportions import Tally, more_trials, proportion, rate

MARGIN = 0.02
_JUDGED = {"right", *FAULTS}


@dataclass(frozen=True)
class Cell:
    """Checks that are alike in all that the estimate looks at."""

    client: str
    day: date
    specialist: str
    probability: float
    outcome: str
    """A verdict, skipped, or unchecked."""
    count: int

    @property
    def answers(self) -> float:
        """How many automatic answers they stand for."""
        return self.count / self.probability


class Estimate(BaseModel):
    """Rates are fractions, and None without a verdict."""

    name: str
    rate: float | None = None
    low: float | None = None
    high: float | None = None
    checked: int
    """Judged right or wrong."""
    effective: float = 0
    """As many equally weighted checks would give this interval."""
    more_needed: int | None = None
    """For ± 2 points."""
    wrong: int
    wrong_intent: int
    wrong_answer: int
    needed_person: int
    cant_tell: int
    skipped: int
    unchecked: int
    """Still waiting, or expired."""
    rate_if_undecided_right: float | None
    rate_if_undecided_wrong: float | None
    """Undecided are those that were skipped, or where a person could not tell."""
    unseen_share: float | None
    """Of the answers: those from a client's days on which no check was opened."""


def _weighed(cells: Sequence[Cell]) -> tuple[list[tuple[Cell, float]], float | None]:
    """Each opened cell with the weight of one of its checks, and the unseen share.

    People check more on some days and for some clients than for others. Within a client's day the
    order is random, so the opened checks stand for all of that day's. A day without any is
    stood for by the client's other days.
    """
    drawn: dict[tuple[str, date], float] = defaultdict(float)
    opened: dict[tuple[str, date], float] = defaultdict(float)
    for cell in cells:
        drawn[cell.client, cell.day] += cell.answers
        if cell.outcome != "unchecked":
            opened[cell.client, cell.day] += cell.answers
    whole: dict[str, float] = defaultdict(float)
    seen: dict[str, float] = defaultdict(float)
    for (client, day), answers in drawn.items():
        whole[client] += answers
        seen[client] += answers if (client, day) in opened else 0

    def weight(cell: Cell) -> float:
        day = (cell.client, cell.day)
        return drawn[day] / opened[day] * whole[cell.client] / seen[cell.client] / cell.probability

    weighed = [(cell, weight(cell)) for cell in cells if cell.outcome != "unchecked"]
    return weighed, rate(sum(whole.values()) - sum(seen.values()), sum(whole.values()))


def estimate(name: str, cells: Sequence[Cell]) -> Estimate:
    counts: Counter[str] = Counter()
    for cell in cells:
        counts[cell.outcome] += cell.count
    weighed, unseen = _weighed(cells)
    tallies = [
        Tally(cell.count if cell.outcome in FAULTS else 0, cell.count, weight)
        for cell, weight in weighed
        if cell.outcome in _JUDGED
    ]
    wrong = sum(one.hits * one.weight for one in tallies)
    undecided = sum(cell.count * weight for cell, weight in weighed if cell.outcome not in _JUDGED)
    opened = sum(one.trials * one.weight for one in tallies) + undecided
    result = Estimate(
        name=name,
        checked=sum(one.trials for one in tallies),
        wrong=sum(one.hits for one in tallies),
        **{one: counts[one] for one in (*FAULTS, "cant_tell", "skipped", "unchecked")},
        rate_if_undecided_right=rate(wrong, opened),
        rate_if_undecided_wrong=rate(wrong + undecided, opened),
        unseen_share=unseen,
    )
    if found := proportion(tallies):
        result.rate, result.low, result.high = found.rate, found.low, found.high
        result.effective, result.more_needed = found.effective_trials, more_trials(found, MARGIN)
    return result

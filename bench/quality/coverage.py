"""How often the error rate's interval holds the truth, when the truth is known."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from core.checks.weighting import Cell, estimate
from core.statistics.proportions import clopper_pearson


@dataclass(frozen=True)
class Spell:
    """Days on which a client's traffic, errors and checking stay the same."""

    client: str
    days: int
    answers_a_day: int
    error_rate: float
    share: float
    checked: float = 1
    """Of those drawn."""


SCENARIOS = {
    "One share": [Spell("a", 10, 1000, 0.05, 0.02)],
    "Rare errors": [Spell("a", 10, 500, 0.002, 0.02)],
    "The worse client is sampled less": [
        Spell("a", 10, 1000, 0.15, 0.01),
        Spell("b", 10, 1000, 0.02, 0.1),
    ],
    "The share is raised after a fix": [
        Spell("a", 5, 1000, 0.2, 0.02),
        Spell("a", 5, 1000, 0.03, 0.2),
    ],
    "Bad days are checked less": [
        Spell("a", 7, 1000, 0.03, 0.05),
        Spell("a", 3, 1000, 0.25, 0.05, checked=0.15),
    ],
    "Under one check a day": [
        Spell("a", 30, 50, 0.2, 0.05, checked=0.3),
        Spell("b", 30, 100, 0.05, 0.05, checked=0.3),
    ],
}


@dataclass(frozen=True)
class Coverage:
    truth: float
    mean: float
    covered: float
    covered_unweighted: float


def _cells(spells: list[Spell], rng: np.random.Generator) -> Iterator[Cell]:
    day = date(2027, 1, 1)
    for spell in spells:
        wrong = spell.checked * spell.error_rate
        chances = {"wrong_answer": wrong, "right": spell.checked - wrong, "unchecked": 0}
        for drawn in rng.binomial(spell.answers_a_day, spell.share, spell.days):
            day += timedelta(1)
            # NumPy gives the last outcome whatever chance is left.
            counts = rng.multinomial(drawn, list(chances.values()))
            for outcome, count in zip(chances, counts, strict=True):
                if count:
                    yield Cell(spell.client, day, "", spell.share, outcome, int(count))


def simulate(spells: list[Spell], runs: int) -> Coverage:
    rng = np.random.default_rng(7)
    sizes = [one.days * one.answers_a_day for one in spells]
    truth = float(np.average([one.error_rate for one in spells], weights=sizes))
    found = [estimate("", list(_cells(spells, rng))) for _ in range(runs)]
    plain = [clopper_pearson(one.wrong, one.checked) for one in found]
    return Coverage(
        truth,
        sum(one.rate or 0 for one in found) / runs,
        sum((one.low or 0) <= truth <= (one.high or 0) for one in found) / runs,
        sum(low <= truth <= high for low, high in plain) / runs,
    )


def measure() -> None:
    for name, spells in SCENARIOS.items():
        found = simulate(spells, 4000)
        print(
            f"{name}: truth {found.truth:.2%}, mean estimate {found.mean:.2%}, "
            f"covered {found.covered:.1%}, unweighted {found.covered_unweighted:.1%}"
        )

"""How often identical arms get a verdict, in either direction, on any of 30 days."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bench.experiments.decisions import growthbook_absolute, growthbook_relative
from bench.experiments.worlds import World, coin, returning, revenue
from core.statistics.sequential import ALPHA, fixed_horizon, sequential


@dataclass(frozen=True)
class Scenario:
    world: World
    arms: Sequence[Sequence[int]]
    """New visitors by look. The control comes first."""


def _daily(*visitors: int) -> list[list[int]]:
    return [[one] * 30 for one in visitors]


SCENARIOS = {
    "3 % conversion, 500 visitors a day in each arm": Scenario(coin(0.03), _daily(500, 500)),
    "Several conversations per visitor": Scenario(returning(0.1, 2, 10), _daily(60, 60)),
    "The same, each conversation taken for a visitor": Scenario(
        returning(0.1, 2, 10, naive=True), _daily(60, 60)
    ),
    "The same 300 visitors keep coming back": Scenario(
        returning(0.1, 15, 30), [[150] + [0] * 29] * 2
    ),
    "Five visitors a day in each arm": Scenario(coin(0.2), _daily(5, 5)),
    "One conversion in 5,000": Scenario(coin(0.0002), _daily(1000, 1000)),
    "3 % conversion, split 90/10": Scenario(coin(0.03), _daily(900, 100)),
    "One in 1,000, split 95/5": Scenario(coin(0.001), _daily(1900, 100)),
    "Heavy-tailed revenue": Scenario(revenue(0.05, 2), _daily(500, 500)),
    "Heavy-tailed revenue, split 90/10": Scenario(revenue(0.05, 2), _daily(900, 100)),
    "Ramped 10, 50, 100 %": Scenario(coin(0.03), [[50] * 5 + [250] * 5 + [500] * 20] * 2),
    "Four variants": Scenario(coin(0.03), _daily(*[500] * 5)),
    "Read 300 times": Scenario(coin(0.03), [[50] * 300] * 2),
}


def simulate(scenario: Scenario, runs: int) -> tuple[float, float, float, float]:
    """The share of runs with one: by our test, the usual one and GrowthBook's two."""
    rng, ours, usual, relative, absolute = np.random.default_rng(7), 0, 0, 0, 0
    for _ in range(runs):
        control, *variants = (scenario.world(rng, arm) for arm in scenario.arms)
        looks = [pair for variant in variants for pair in zip(control, variant, strict=True)]
        ours += any((one := sequential(*pair, len(variants))) and one.p < ALPHA for pair in looks)
        usual += any((one := fixed_horizon(*pair)) and one.p < ALPHA for pair in looks)
        relative += any(growthbook_relative(*pair) for pair in looks)
        absolute += any(growthbook_absolute(*pair) for pair in looks)
    return ours / runs, usual / runs, relative / runs, absolute / runs


def measure() -> None:
    for name, scenario in SCENARIOS.items():
        ours, usual, relative, absolute = simulate(scenario, 2000)
        print(
            f"{name}: {ours:.1%} false winners. Fixed horizon {usual:.1%}, "
            f"GrowthBook on the lift {relative:.1%}, on the difference {absolute:.1%}"
        )

"""Weights and a threshold that would have told converting conversations from the others.

This is correlation: a signal may go with conversions only because it led to a demo offer.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

LEAST_CONVERSATIONS, LEAST_OF_EACH, LEAST_FIRINGS = 200, 30, 20
_FITTED_SHARE = 0.7
_STEP = 0.5
_MOST_WEIGHT = 1_000
_CHANCE = 0.01

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Rule:
    weights: dict[str, float]
    threshold: float
    reached: float
    """The share of conversations that reach the threshold."""
    caught: float
    """The share of the converting ones that do."""
    ranking: float
    """How often a converting conversation outscores another (AUC)."""


@dataclass(frozen=True)
class Suggestion:
    current: Rule
    suggested: Rule
    fitted_on: int
    checked_on: int
    """The newest conversations. The fit has not seen them, and the rules' figures are theirs."""

    @property
    def is_better(self) -> bool:
        """At ranking, or else at drawing the line."""
        old, new = self.current, self.suggested
        gain = (new.caught - new.reached) - (old.caught - old.reached)
        return gain > 0 and new.ranking >= old.ranking - 0.01


def _effects(counts: Numbers, converted: Numbers) -> Numbers:
    """Ridge logistic regression with no effect below 0, since no weight can be."""
    from scipy.optimize import minimize
    from scipy.special import expit

    table = np.column_stack([np.ones(len(counts)), counts])
    penalised = np.array([0, *[1] * counts.shape[1]])

    def loss(beta: Numbers) -> tuple[float, Numbers]:
        odds = table @ beta
        value = (np.logaddexp(0, odds) - converted * odds).sum() + penalised @ beta**2 / 2
        return value, table.T @ (expit(odds) - converted) + penalised * beta

    bounds = [(None, None), *[(0, None)] * counts.shape[1]]
    fit = minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B", bounds=bounds)
    effects: Numbers = fit.x[1:]
    return effects


def _ranking(scores: Numbers, converted: Numbers) -> tuple[float, float]:
    """The AUC, and how often chance alone would give one as high."""
    from scipy.stats import mannwhitneyu

    won, lost = scores[converted == 1], scores[converted == 0]
    if np.ptp(scores) == 0:
        return 0.5, 1
    test = mannwhitneyu(won, lost, alternative="greater")
    return float(test.statistic) / (len(won) * len(lost)), float(test.pvalue)


def _best_threshold(scores: Numbers, converted: Numbers) -> float:
    """Youden's: where converting conversations pass most often, compared with the others."""
    won, lost = scores[converted == 1], scores[converted == 0]
    lines = np.unique(scores[scores > 0])
    return float(max(lines, key=lambda line: (won >= line).mean() - (lost >= line).mean()))


def suggest(
    counts: Sequence[Sequence[int]],
    converted: Sequence[bool],
    weights: Mapping[str, float],
    threshold: float,
) -> Suggestion | str:
    """Or why there is none. `counts` has a row per conversation, oldest first, as in `weights`.

    The weights keep their sum, and a signal that is too rare to judge keeps its own.
    """
    table, won = np.array(counts, float), np.array(converted, float)
    if len(won) < LEAST_CONVERSATIONS or min(won.sum(), (1 - won).sum()) < LEAST_OF_EACH:
        return (
            f"A suggestion needs {LEAST_CONVERSATIONS} conversations, of which {LEAST_OF_EACH} "
            f"converted and {LEAST_OF_EACH} did not. There are {len(won):,}, and "
            f"{won.sum():,.0f} converted."
        )
    old, new = slice(cut := round(len(won) * _FITTED_SHARE)), slice(cut, None)
    if not (np.ptp(won[old]) and np.ptp(won[new])):
        return "The conversions all fall in one stretch of time, so no suggestion can be checked."
    judged = (table[old] > 0).sum(axis=0) >= LEAST_FIRINGS
    if not judged.any():
        return (
            f"No signal has fired often enough yet: in {LEAST_FIRINGS} of the older conversations."
        )
    now, effects = (
        np.array(list(weights.values()), float),
        _effects(table[old][:, judged], won[old]),
    )
    proposed = now.copy()
    scaled = effects / max(effects.sum(), 1e-9) * max(now[judged].sum(), judged.sum())
    proposed[judged] = np.minimum(np.round(scaled / _STEP) * _STEP, _MOST_WEIGHT)
    if not effects.any() or _ranking(table[new] @ proposed, won[new])[1] > _CHANCE:
        return "No weights tell converting conversations from the others better than chance would."

    def rule(values: Numbers, line: float) -> Rule:
        scores = (table[new] @ values).round(6)
        passes = scores >= line
        named = dict(zip(weights, values.tolist(), strict=True))
        caught = float(passes[won[new] == 1].mean())
        return Rule(named, line, float(passes.mean()), caught, _ranking(scores, won[new])[0])

    line = _best_threshold((table[old] @ proposed).round(6), won[old])
    return Suggestion(rule(now, threshold), rule(proposed, line), cut, len(won) - cut)

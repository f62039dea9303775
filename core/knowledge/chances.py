"""From the evidence for each candidate to the chance that it is the answer.

This is a conditional logit: the candidates and "none of them" share a probability of 1, so a close
runner-up lowers the first. `python -m bench.answers.fit` writes its weights.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from core.settings import DATA

WEIGHTS_FILE = DATA / "answer_weights.json"
Weights = Mapping[str, Mapping[str, float]]
Figures = NDArray[np.float64]


@cache
def fitted_weights() -> Weights:
    weights: Weights = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


@dataclass(frozen=True)
class Candidates:
    """FAQ entries and passages compete apart: one of each may well say the same."""

    kind: Literal["entries", "passages"]
    rows: list[int]
    evidence: dict[str, Figures | float]
    """By name: a figure for each row, or one for them all."""

    @property
    def model(self) -> str:
        """The name of its weights."""
        return f"{self.kind}, reranked" if "reranker" in self.evidence else self.kind

    def chances(self, weights: Weights) -> dict[int, float]:
        """By row."""
        logits = np.zeros(len(self.rows))
        for name, weight in weights[self.model].items():
            logits += weight * self.evidence[name]
        odds = np.exp(logits)
        return dict(zip(self.rows, (odds / (1 + odds.sum())).tolist(), strict=True))

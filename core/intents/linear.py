"""Classifiers of format 1: logistic regression. They are read and served, and no longer trained."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.intents.findings import Neighbour
from core.intents.scores import Scores, softmax
from core.models.vectors import Vector

# Confidence fades to nothing as the cosine to the nearest example falls through this range.
_FAR, _NEAR = 0.15, 0.45


@dataclass(frozen=True)
class LinearModel:
    intents: list[str]
    weights: Vector
    bias: Vector
    vectors: Vector
    """Of the examples, grouped by intent in the order of `intents`."""
    starts: list[int]
    """Where each intent's rows begin in `vectors`, and where the last ones end."""

    def score(self, message: str, vector: Vector) -> Scores:
        odds = softmax(self.weights @ vector + self.bias)
        nearest = self.similarity(self.intents[odds.argmax()], vector)
        return Scores(
            self.intents, odds * float(np.interp(nearest, (_FAR, _NEAR), (0, 1))), nearest
        )

    def similarity(self, intent: str, vector: Vector) -> float:
        at = self.intents.index(intent)
        return float((self.vectors[self.starts[at] : self.starts[at + 1]] @ vector).max())

    def nearest(self, intent: str, vector: Vector, count: int) -> list[Neighbour]:
        """This format holds no texts."""
        return []

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> "LinearModel":
        return cls(
            arrays["intents"].tolist(),
            arrays["weights"],
            arrays["bias"],
            arrays["examples"].astype(np.float32),
            arrays["starts"].tolist(),
        )

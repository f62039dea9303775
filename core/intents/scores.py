"""What any classifier says of one message."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.intents.findings import Candidate
from core.models.vectors import Vector


def softmax(logits: Vector) -> Vector:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Vector = odds / odds.sum(axis=-1, keepdims=True)
    return shares


@dataclass(frozen=True)
class Scores:
    intents: Sequence[str]
    confidences: Vector
    """What they lack to add up to 1 is the chance that the message is about none of the intents."""
    similarity: float
    """The cosine to the nearest example of the best intent."""

    def ranked(self, count: int) -> list[Candidate]:
        return [
            Candidate(intent=self.intents[at], confidence=round(float(self.confidences[at]), 4))
            for at in np.argsort(-self.confidences, kind="stable")[:count]
        ]

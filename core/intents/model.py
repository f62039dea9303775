"""A trained classifier: plain arrays, so it opens after any library upgrade."""

import io
from dataclasses import dataclass

import numpy as np

from core.models.vectors import Vector

# A softmax must pick something, however far a message is from all that it was taught. So
# confidence fades to nothing as the cosine to its nearest example falls through this range.
_FAR, _NEAR = 0.15, 0.45


@dataclass(frozen=True)
class IntentModel:
    intents: list[str]
    weights: Vector
    bias: Vector
    examples: Vector
    """Example vectors, grouped by intent in the order of `intents`."""
    starts: list[int]
    """Where each intent's rows begin in `examples`, and where the last ones end."""

    def rank(self, vector: Vector, count: int) -> list[tuple[str, float]]:
        """The likeliest intents with their confidence, best first."""
        logits = self.weights @ vector + self.bias
        odds = np.exp(logits - logits.max())
        probabilities = odds / odds.sum()
        order = np.argsort(-probabilities)[:count]
        nearest = (self.examples[self.starts[order[0]] : self.starts[order[0] + 1]] @ vector).max()
        familiarity = min(max((float(nearest) - _FAR) / (_NEAR - _FAR), 0.0), 1.0)
        return [(self.intents[i], float(probabilities[i]) * familiarity) for i in order]

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez(
            buffer,
            intents=np.array(self.intents),
            weights=self.weights,
            bias=self.bias,
            examples=self.examples.astype(np.float16),
            starts=np.array(self.starts),
        )
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "IntentModel":
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            return cls(
                arrays["intents"].tolist(),
                arrays["weights"],
                arrays["bias"],
                arrays["examples"].astype(np.float32),
                arrays["starts"].tolist(),
            )

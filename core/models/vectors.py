"""Embeddings as they are stored, and the one that a turn's nodes share."""

import threading
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
Embed = Callable[[str], Vector]
"""Gives one message's vector from the encoder that it is told the name of."""


def unit(vectors: Vector) -> Vector:
    """So that a dot product is a cosine."""
    scaled: Vector = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return scaled


def to_bytes(vector: Vector) -> bytes:
    return vector.astype("<f4").tobytes()


def from_bytes(stored: Sequence[bytes], count: int) -> Vector:
    """A row for each of the `count` vectors."""
    return np.frombuffer(b"".join(stored), "<f4").reshape(count, -1 if count else 0)


class SharedEmbedding:
    """Computed by the first node that asks; the others wait for that result.

    A second encoder is asked only by a classifier that was trained before the client changed it.
    """

    def __init__(self, compute: Embed) -> None:
        self._compute = compute
        self._lock = threading.Lock()
        self._vectors: dict[str, Vector] = {}

    def __call__(self, encoder: str) -> Vector:
        with self._lock:
            if encoder not in self._vectors:
                self._vectors[encoder] = self._compute(encoder)
            return self._vectors[encoder]

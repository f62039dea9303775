"""Embeddings as they are stored, and the one that a turn's nodes share."""

import threading
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

ENCODER = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384

Vector = NDArray[np.float32]
Progress = Callable[[int, int], None]
"""Told how many items are done, and of how many."""


def to_bytes(vector: Vector) -> bytes:
    return vector.astype("<f4").tobytes()


def from_bytes(rows: Iterable[bytes]) -> Vector:
    return np.frombuffer(b"".join(rows), "<f4").reshape(-1, DIMENSIONS)


class SharedEmbedding:
    """Computed by the first node that asks; the others wait for that result."""

    def __init__(self, compute: Callable[[], Vector]) -> None:
        self._compute = compute
        self._lock = threading.Lock()
        self._vector: Vector | None = None

    def __call__(self) -> Vector:
        with self._lock:
            if self._vector is None:
                self._vector = self._compute()
            return self._vector

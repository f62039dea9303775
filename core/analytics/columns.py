"""Facts as parallel arrays. A column of text holds codes into its list of labels."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def code_type(labels: Collection[str]) -> np.dtype[Any]:
    return np.min_scalar_type(len(labels)).newbyteorder("<")


def encode(texts: Sequence[str]) -> tuple[Array, list[str]]:
    codes = {label: code for code, label in enumerate(dict.fromkeys(texts))}
    return np.fromiter(map(codes.__getitem__, texts), code_type(codes), len(texts)), list(codes)


@dataclass(frozen=True)
class Columns:
    arrays: Mapping[str, Array]
    labels: Mapping[str, list[str]]

    def __len__(self) -> int:
        return len(self.arrays["at"])

    def __getitem__(self, name: str) -> Array:
        return self.arrays[name]

    def take(self, rows: Array | slice) -> "Columns":
        if not isinstance(rows, slice) and rows.dtype == bool:
            # Once, where NumPy would scan the mask for each column.
            rows = np.flatnonzero(rows)
        return Columns({name: array[rows] for name, array in self.arrays.items()}, self.labels)

    def plus(self, name: str, array: Array, labels: list[str] | None = None) -> "Columns":
        more = {} if labels is None else {name: labels}
        return Columns({**self.arrays, name: array}, {**self.labels, **more})

    def among(self, name: str, wanted: Collection[str]) -> Array:
        found: Array = np.array([label in wanted for label in self.labels[name]], bool)[self[name]]
        return found

    def counts(self, name: str) -> dict[str, int]:
        """The labels that occur, the commonest first."""
        found = np.bincount(self[name], minlength=len(self.labels[name])).tolist()
        pairs = sorted(zip(self.labels[name], found, strict=True), key=lambda p: (-p[1], p[0]))
        return {label: count for label, count in pairs if count}


def join(parts: Sequence[Columns]) -> Columns:
    if len(parts) == 1:
        return parts[0]
    arrays, labels = {}, {}
    for name in parts[0].arrays:
        pieces = [part[name] for part in parts]
        if name in parts[0].labels:
            labels[name] = sorted({label for part in parts for label in part.labels[name]})
            codes = {label: code for code, label in enumerate(labels[name])}
            pieces = [
                np.array([codes[one] for one in part.labels[name]], code_type(codes)).take(piece)
                for part, piece in zip(parts, pieces, strict=True)
            ]
        arrays[name] = np.concatenate(pieces)
    return Columns(arrays, labels)


def distinct(*keys: Array) -> int:
    ordered = np.concatenate(keys)
    ordered.sort()
    return int(np.count_nonzero(ordered[1:] != ordered[:-1])) + bool(len(ordered))

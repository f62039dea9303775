"""Fitting a classifier. Cross-validation picks its mix of features and calibrates it.

The constants were chosen on the validation splits that docs/benchmarks.md names.
"""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_solve, solve_triangular
from scipy.optimize import minimize_scalar
from scipy.sparse import csc_array
from scipy.special import log_softmax
from threadpoolctl import threadpool_limits

from core.intents.lexicon import Lexicon, Numbers
from core.intents.model import Calibration, HeldOut, IntentModel, Kernel, Lens, familiarity
from core.models.vectors import Vector, unit
from core.progress import Progress

_RIDGE = 0.05
_SPELLING_SHARES = (0.35, 0.55)
_FOREIGN = Kernel(reach=0.5, spelling=0.75, foreign=True)
# In log loss, on top of a twentieth. A smaller gain over the usual share is chance.
_CLEARLY_BETTER = 0.005
# Fewer examples than this cannot tell the shares apart.
_LEAST_TO_CHOOSE = 30
# Up to this many examples a fit takes a moment, so there are more folds, and all help to choose.
_SMALL = 2_500
# A handful of cleanly separated examples would otherwise make the model sure of everything.
_SHARPNESS_RANGE = (5, 20)
# The boundary of the scope lies where this share of the held-out examples falls outside it.
_OUTSIDE, _OUTSIDE_BY_SPELLING = 0.012, 0.05
_LOWEST_BOUNDARY = 0.55
_UNMEASURED = Calibration(sharpness=10, boundary=0.7)
_BLOCK = 512
_WHOLE = np.iinfo(np.uint16).max


def _spelling_table(lexicon: Lexicon) -> Numbers:
    """The cosine of every pair. It takes half the memory in 16 bits."""
    shape = (lexicon.size, len(lexicon.terms))
    terms = csc_array((lexicon.weights, lexicon.rows, lexicon.starts), shape)
    texts, table = terms.tocsr(), np.empty((lexicon.size, lexicon.size), np.uint16)
    for start in range(0, lexicon.size, _BLOCK):
        block = (texts[start : start + _BLOCK] @ terms.T).toarray()
        table[start : start + _BLOCK] = block.clip(0, 1) * _WHOLE + 0.5
    return table


def _solve(table: Vector, truth: Vector) -> Vector:
    """Cholesky, in place. In blocks, because SciPy's holds the GIL and would stall every turn."""
    for start in range(0, len(table), _BLOCK):
        end = start + _BLOCK
        table[start:, start:end] -= table[start:, :start] @ table[start:end, :start].T
        corner = table[start:end, start:end] = np.linalg.cholesky(table[start:end, start:end])
        if len(below := table[end:, start:end]):
            below[:] = solve_triangular(corner, below.T, lower=True, check_finite=False).T
    columns = np.array_split(truth, 1 + truth.size // 400_000, axis=1)
    solved = [cho_solve((table.T, False), some, check_finite=False) for some in columns]
    return np.ascontiguousarray(np.hstack(solved))


@dataclass(frozen=True)
class _Examples:
    vectors: Vector
    labels: Numbers
    spelling: Numbers

    @property
    def each(self) -> float:
        """Examples per intent."""
        return len(self.labels) / (int(self.labels[-1]) + 1)

    def kernel(self, spelling: float) -> Kernel:
        return Kernel(float(np.interp(self.each, (10, 100), (2, 0.9))), spelling)

    def lens(self, seen: Numbers) -> Lens:
        """It fades with more examples, which learn unaided where intents differ."""
        firsts = np.unique(self.labels[seen], return_index=True)[1]
        centres = np.add.reduceat(self.vectors[seen], firsts)
        centres /= np.diff([*firsts, len(seen)])[:, None]
        directions, sizes, _ = np.linalg.svd(centres.T, full_matrices=False)
        spread = sizes**2
        kept = spread / (spread + 2 * spread.sum() / len(directions))
        return Lens((directions * np.sqrt(kept)).astype(np.float32), (self.each / 40) ** 2)

    def loudness(self, kernel: Kernel, lens: Lens, rows: Numbers, seen: Numbers) -> Vector:
        looks = unit(lens(self.vectors))
        theirs, table = looks[seen].T, np.empty((len(rows), len(seen)), np.float32)
        for start in range(0, len(rows), _BLOCK):
            block = rows[start : start + _BLOCK]
            spelling = self.spelling[block].take(seen, axis=1).astype(np.float32)
            spelling /= _WHOLE
            meaning: Vector = looks[block] @ theirs
            table[start : start + _BLOCK] = kernel(meaning, spelling)
        return table

    def solve(self, kernel: Kernel, seen: Numbers) -> tuple[Lens, Vector]:
        """The lens, and each seen example's votes."""
        lens = self.lens(seen)
        table = self.loudness(kernel, lens, seen, seen)
        table[np.diag_indices(len(seen))] += _RIDGE
        truth = np.eye(self.labels[-1] + 1, dtype=np.float32)[self.labels[seen]]
        return lens, _solve(table, truth)

    def cross_validate(
        self, kernel: Kernel, rows: Numbers, folds: int, step: Callable[[], None]
    ) -> tuple[Numbers, Vector, Vector]:
        """The rows that can be held out, their votes, and their familiarity."""
        testable = np.bincount(self.labels[rows])[self.labels[rows]] > 1
        fold_of = np.where(testable, np.arange(len(rows)) % folds, -1)
        votes = np.zeros((len(self.labels), self.labels[-1] + 1), np.float32)
        familiar = np.zeros(len(self.labels), np.float32)
        for fold in range(folds):
            held, seen = rows[fold_of == fold], rows[fold_of != fold]
            if len(held):
                lens, weights = self.solve(kernel, seen)
                votes[held] = self.loudness(kernel, lens, held, seen) @ weights
                seen_labels = self.labels[seen]
                for row in held:
                    winner = seen_labels == votes[row].argmax()
                    theirs = seen[winner] if winner.any() else seen
                    if kernel.foreign:
                        alike = self.spelling[row, theirs].astype(np.float32) / _WHOLE
                    else:
                        alike = self.vectors[theirs] @ self.vectors[row]
                    familiar[row] = familiarity(votes[row], alike, by_spelling=kernel.foreign)
            step()
        return rows[testable], votes[rows[testable]], familiar[rows[testable]]


def _sharpen(votes: Vector, truth: Numbers) -> tuple[float, float]:
    """The scale that makes the votes' softmax the best probability, and its log loss."""
    best = minimize_scalar(
        lambda scale: -log_softmax(votes * scale, axis=1)[np.arange(len(truth)), truth].mean(),
        bounds=_SHARPNESS_RANGE,
        method="bounded",
    )
    return float(best.x), float(best.fun)


def _choose_kernel(examples: _Examples) -> Kernel:
    """On a large set, by some of its intents: thinning each would favour the embedding."""
    labels = examples.labels
    sizes, place = np.bincount(labels), np.arange(len(labels)) - labels.searchsorted(labels)
    order = np.random.default_rng(0).permutation(len(sizes))
    most = _SMALL // min(len(sizes), 10)
    chosen = order[sizes[order].clip(max=most).cumsum() <= _SMALL]
    rows = np.flatnonzero(np.isin(labels, chosen) & (place < most))

    def loss(kernel: Kernel) -> float:
        held, votes, _ = examples.cross_validate(kernel, rows, 5, lambda: None)
        return _sharpen(votes, labels[held])[1]

    usual = examples.kernel(float(np.interp(examples.each, (10, 100), (0.1, 0.2))))
    if sizes[chosen][sizes[chosen] > 1].sum() < _LEAST_TO_CHOOSE or len(chosen) == 1:
        return usual
    losses = {kernel: loss(kernel) for kernel in map(examples.kernel, _SPELLING_SHARES)}
    best = min(losses, key=losses.__getitem__)
    return best if losses[best] < loss(usual) * 0.95 - _CLEARLY_BETTER else usual


def _calibrate(
    votes: Vector, familiar: Vector, truth: Numbers, each: float, outside: float
) -> Calibration:
    if len(truth) < _LEAST_TO_CHOOSE:
        return _UNMEASURED
    boundary = np.quantile(familiar, outside)
    # A few examples by one author are more alike than what visitors will write.
    highest = np.interp(each, (10, 100), (0.8, 0.96))
    boundary = np.clip(boundary, _LOWEST_BOUNDARY, highest)
    return Calibration(_sharpen(votes, truth)[0], float(boundary))


def fit(
    ids: Sequence[int],
    texts: Sequence[str],
    names: Sequence[str],
    vectors: Vector,
    progress: Progress,
    *,
    foreign: bool = False,
) -> IntentModel:
    intents, labels = np.unique(names, return_inverse=True)
    order = np.argsort(labels, kind="stable")
    texts, everything = [texts[row] for row in order], np.arange(len(labels))
    folds = 10 if len(texts) <= _SMALL else 5
    steps = iter(range(1, folds + 4))

    def step() -> None:
        progress(next(steps), folds + 3)

    # Threads only wait for each other on a small set, and a core is left to answer visitors.
    with threadpool_limits(1 if len(texts) <= _SMALL else max(1, (os.cpu_count() or 1) - 1)):
        lexicon = Lexicon.of(texts)
        examples = _Examples(vectors[order], labels[order], _spelling_table(lexicon))
        kernel = _FOREIGN if foreign else _choose_kernel(examples)
        step()
        held, held_votes, familiar = examples.cross_validate(kernel, everything, folds, step)
        lens, votes = examples.solve(kernel, everything)
        step()

    outside = _OUTSIDE_BY_SPELLING if foreign else _OUTSIDE
    calibration = _calibrate(held_votes, familiar, examples.labels[held], examples.each, outside)
    held_out = HeldOut(np.full(len(texts), -1), np.zeros(len(texts), np.float32))
    held_out.guesses[held] = held_votes.argmax(axis=1)
    held_out.confidences[held] = calibration(held_votes, familiar).max(axis=1)
    step()
    return IntentModel(
        intents=intents.tolist(),
        starts=[0, *np.bincount(labels).cumsum().tolist()],
        ids=[ids[row] for row in order],
        texts=texts,
        vectors=examples.vectors,
        lens=lens,
        lexicon=lexicon,
        kernel=kernel,
        votes=votes,
        calibration=calibration,
        held_out=held_out,
    )

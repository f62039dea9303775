"""Logistic regression on embeddings, with its probabilities calibrated by cross-validation."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from core.intents.model import IntentModel
from core.models.vectors import Vector

Labels = NDArray[np.intp]

_FOLDS = 5
_INVERSE_REGULARISATION = 30
# A handful of cleanly separated examples would otherwise make the model sure of everything.
_SHARPNESS_RANGE = (0.5, 2.5)


def _regress(vectors: Vector, labels: Labels) -> tuple[Vector, Vector]:
    if len(set(labels)) == 1:
        return np.zeros_like(vectors[:1]), np.zeros(1, np.float32)
    fitted = LogisticRegression(C=_INVERSE_REGULARISATION, max_iter=300, class_weight="balanced")
    # On matrices this small, more threads only wait for each other.
    with threadpool_limits(1):
        fitted.fit(vectors, labels)
    weights, bias = fitted.coef_.astype(np.float32), fitted.intercept_.astype(np.float32)
    if len(weights) == 1:
        return np.vstack([-weights, weights]) / 2, np.hstack([-bias, bias]) / 2
    return weights, bias


def _held_out_logits(vectors: Vector, labels: Labels) -> tuple[Vector, Labels]:
    """Each example's logits from a model that did not see it. A lone example is never held out."""
    testable = np.bincount(labels)[labels] > 1
    folds = np.where(testable, np.arange(len(labels)) % _FOLDS, -1)
    logits = np.zeros((len(labels), labels.max() + 1), np.float32)
    for fold in set(folds[testable]):
        held = folds == fold
        weights, bias = _regress(vectors[~held], labels[~held])
        logits[held] = vectors[held] @ weights.T + bias
    return logits[testable], labels[testable]


def fit(vectors: Vector, names: Sequence[str]) -> tuple[IntentModel, float | None]:
    """The model, and its cross-validated accuracy where there are examples enough to tell."""
    intents, labels = np.unique(names, return_inverse=True)
    order = np.argsort(labels, kind="stable")
    vectors, labels = vectors[order], labels[order]

    sharpness, accuracy = 1.0, None
    logits, truth = _held_out_logits(vectors, labels)
    if len(truth) and len(intents) > 1:
        accuracy = float((logits.argmax(axis=1) == truth).mean())
        sharpness = float(
            minimize_scalar(
                lambda scale: -log_softmax(logits * scale, axis=1)[range(len(truth)), truth].mean(),
                bounds=_SHARPNESS_RANGE,
                method="bounded",
            ).x
        )

    weights, bias = _regress(vectors, labels)
    starts = [0, *np.cumsum(np.bincount(labels)).tolist()]
    model = IntentModel(intents.tolist(), weights * sharpness, bias * sharpness, vectors, starts)
    return model, accuracy

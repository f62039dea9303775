"""A small model of each signal, fitted on its examples: kernel ridge on meaning and terms."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.models.vectors import Vector
from core.signals.clauses import is_negated
from core.signals.terms import Phrasing

_SHARPNESS = 1.5
_TERMS_SHARE = 0.5
_PAIR_WEIGHT = 0.5
# How loosely the fit holds to a signal's own lists, and to the texts that merely are not in them.
_SLACK, _OTHERS_SLACK = 0.1, 0.6
# A text this near to an example may well show the signal too, so it does not count against it.
_MAY_SHOW_IT = 0.75
_MOST_OTHERS = 400


@dataclass(frozen=True)
class Text:
    said: str
    phrasing: Phrasing
    vector: Vector


def _meaning(cosines: Vector) -> Vector:
    kernel: Vector = np.exp(_SHARPNESS * (cosines - 1)) - math.exp(-_SHARPNESS)
    return kernel


class SignalModel:
    """Scores about 1 for an example, and about 0 for a counter-example or an unrelated text."""

    def __init__(
        self, examples: Sequence[Text], counter: Sequence[Text], others: Sequence[Text]
    ) -> None:
        self.examples = [one.said for one in examples]
        self.negated = np.array([is_negated(one.said) for one in examples])
        self._shown = np.array([one.vector for one in examples])
        nearness = (np.array([one.vector for one in others]) @ self._shown.T).max(axis=1)
        kept = [others[at] for at in np.argsort(-nearness) if nearness[at] < _MAY_SHOW_IT]
        texts = [*examples, *counter, *kept[:_MOST_OTHERS]]

        held = Counter(term for one in texts for term in one.phrasing.terms)
        self._unseen = math.log(len(texts) + 1)
        self._rarity = {term: math.log((len(texts) + 1) / count) for term, count in held.items()}
        columns = {term: at for at, term in enumerate(held)}
        table = np.zeros((len(texts), len(columns)), np.float32)
        for row, one in enumerate(texts):
            for term, value in self._values(one.phrasing).items():
                table[row, columns[term]] = value

        self._vectors = np.array([one.vector for one in texts])
        kernel = _meaning(self._vectors @ self._vectors.T) + _TERMS_SHARE * (table @ table.T)
        places = np.arange(len(texts))
        slack = np.where(places < len(examples) + len(counter), _SLACK, _OTHERS_SLACK)
        self._duals = np.linalg.solve(kernel + np.diag(slack), 1.0 * (places < len(examples)))
        self._weights = dict(zip(held, (_TERMS_SHARE * self._duals @ table).tolist(), strict=True))

    def _values(self, phrasing: Phrasing) -> dict[str, float]:
        values = {
            term: self._rarity.get(term, self._unseen) * (_PAIR_WEIGHT if " " in term else 1)
            for term in phrasing.terms
        }
        length = math.hypot(*values.values())
        return {term: value / length for term, value in values.items()}

    def pulls(self, phrasing: Phrasing) -> dict[str, float]:
        """What each term adds to the score."""
        values = self._values(phrasing).items()
        return {term: value * self._weights.get(term, 0) for term, value in values}

    def score(self, text: Text) -> float:
        by_meaning = float(_meaning(self._vectors @ text.vector) @ self._duals)
        return by_meaning + sum(self.pulls(text.phrasing).values())

    def cosines(self, text: Text) -> Vector:
        """To each example."""
        cosines: Vector = self._shown @ text.vector
        return cosines

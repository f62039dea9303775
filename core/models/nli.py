"""A model that tells whether one text follows from another, or contradicts it."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from core.errors import InvalidError, SignalboxError, UnavailableError
from core.models.cross_encoder import MAX_TOKENS, UnknownArchitectureError, load_cross_encoder
from core.models.runtime import once_per_name
from core.models.vectors import Vector

_Logits = Callable[[str, str], Vector]


@dataclass(frozen=True)
class Inference:
    """Probabilities. What is left of 1 says that the premise does not tell."""

    entailment: float
    contradiction: float


def _on_onnx(name: str) -> tuple[list[str], _Logits]:
    model = load_cross_encoder(name)
    return model.labels, lambda premise, hypothesis: model.judge(premise, hypothesis).logits


def _on_torch(name: str) -> tuple[list[str], _Logits]:
    from sentence_transformers import CrossEncoder
    from transformers.utils import logging

    logging.disable_progress_bar()
    # Half-precision weights are many times slower on a CPU.
    model = CrossEncoder(name, max_length=MAX_TOKENS, model_kwargs={"dtype": "float32"})
    turn = threading.Lock()

    def logits(premise: str, hypothesis: str) -> Vector:
        with turn:
            return np.asarray(model.predict([(premise, hypothesis)], show_progress_bar=False)[0])

    return [label.lower() for _, label in sorted(model.model.config.id2label.items())], logits


class Nli:
    def __init__(self, name: str) -> None:
        self.name = name
        place = str(Path(name).resolve()) if Path(name).is_dir() else name
        try:
            self._labels, self._logits = _on_onnx(place)
        except UnknownArchitectureError as error:
            if find_spec("sentence_transformers") is None:
                raise InvalidError(f"{error} Any other needs the models extra.") from None
            self._labels, self._logits = _on_torch(place)
        if "contradiction" not in self._labels:
            raise InvalidError("It has no label named contradiction.")

    def infer(self, premise: str, hypothesis: str) -> Inference:
        logits = self._logits(premise, hypothesis)
        odds = np.exp(logits - logits.max())
        chances = dict(zip(self._labels, map(float, odds / odds.sum()), strict=True))
        return Inference(chances.get("entailment", 0), chances["contradiction"])

    def contradictions(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each premise and hypothesis, the probability of a contradiction."""
        return [self.infer(*pair).contradiction for pair in pairs]


_load = once_per_name(Nli)


def load_nli(name: str) -> Nli:
    try:
        return _load(name)
    except SignalboxError as error:
        raise UnavailableError(f"The NLI model {name} could not be loaded. {error}") from error
    except Exception as error:
        raise UnavailableError(
            f"The NLI model {name} could not be loaded ({type(error).__name__})."
        ) from error

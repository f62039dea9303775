"""A model that tells whether one sentence contradicts another. It needs the `models` extra."""

import threading
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec

from core.errors import UnavailableError

_loading = threading.Lock()


class Nli:
    def __init__(self, name: str) -> None:
        from sentence_transformers import CrossEncoder
        from transformers.utils import logging

        logging.disable_progress_bar()
        self.name = name
        # Half-precision weights are many times slower on a CPU.
        self._model = CrossEncoder(name, max_length=256, model_kwargs={"dtype": "float32"})
        labels = {label.lower(): at for at, label in self._model.model.config.id2label.items()}
        self._column = labels["contradiction"]
        self._turn = threading.Lock()

    def contradictions(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each premise and hypothesis, the probability of a contradiction."""
        if not pairs:
            return []
        with self._turn:
            scores = self._model.predict(
                list(pairs), batch_size=8, apply_softmax=True, show_progress_bar=False
            )
        return [float(row[self._column]) for row in scores]


def nli_installed() -> bool:
    return find_spec("sentence_transformers") is not None


_load = cache(Nli)


def load_nli(name: str) -> Nli:
    try:
        with _loading:
            return _load(name)
    except Exception as error:
        raise UnavailableError(
            f"The NLI model {name} could not be loaded ({type(error).__name__})."
        ) from error

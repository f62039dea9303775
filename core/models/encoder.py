"""The local sentence encoder that a client's intents, signals and retrieval share."""

from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import cached_property, lru_cache

import numpy as np

from core.models.encoder_files import Prompts, load_encoding, read_prompts, whole_words
from core.models.names import DEFAULT_ENCODER
from core.models.runtime import once_per_name
from core.models.vectors import Vector, unit
from core.progress import Progress

_BATCH = 16
# Some encoders put any two texts at a cosine of 0.8. Taking away what these unrelated ones share
# keeps thresholds meaningful. Stored vectors depend on this list, so it never changes.
_UNRELATED = (
    "The glacier retreated during the summer.",
    "who painted that ceiling",
    "Knead the dough twice.",
    "My nephew plays the trombone badly",
    "Why do comets have tails?",
    "The senate adjourned at dusk.",
    "prime numbers",
    "Are otters nocturnal?",
    "Le phare domine la baie.",
    "Pourquoi les feuilles tombent-elles ?",
    "Gunung itu tertutup kabut.",
    "siapa yang menulis puisi ini",
    "She never learned to juggle.",
    "We argued about a chess opening.",
    "Copper turns green outdoors",
    "Tell me a legend about wolves.",
)


class Encoder:
    def __init__(
        self, name: str, encode: Callable[[Sequence[str]], Vector], prompts: Prompts | None = None
    ) -> None:
        self.name, self._encode, self.prompts = name, encode, prompts or Prompts()
        self._centres = {
            prompt: unit(encode([prompt + text for text in _UNRELATED])).mean(axis=0)
            for prompt in set(astuple(self.prompts))
            if name != DEFAULT_ENCODER
        }
        self.embed_example = lru_cache(maxsize=10_000)(self.embed)
        """For texts from config, which many clients and versions share. Never for messages."""

    @cached_property
    def words(self) -> frozenset[str]:
        return whole_words(self.name)

    def _run(self, texts: Sequence[str], prompt: str | None) -> Vector:
        prompt = self.prompts.other if prompt is None else prompt
        vectors = unit(self._encode([prompt + text for text in texts]))
        return unit(vectors - self._centres[prompt]) if self._centres else vectors

    def embed(self, text: str, prompt: str | None = None) -> Vector:
        """A unit vector, so that a dot product is a cosine. `prompt` is one of `prompts`."""
        vector: Vector = self._run([text], prompt)[0]
        return vector

    def closest(self, examples: Sequence[str], vector: Vector) -> float:
        """The cosine to the nearest of some texts from config."""
        if not examples:
            return 0.0
        return float((np.array([self.embed_example(one) for one in examples]) @ vector).max())

    def embed_all(
        self, texts: Sequence[str], progress: Progress | None = None, prompt: str | None = None
    ) -> Vector:
        """One row per text."""
        by_length = sorted(range(len(texts)), key=lambda index: len(texts[index]))
        batches = []
        for start in range(0, len(texts), _BATCH):
            batch = by_length[start : start + _BATCH]
            batches.append(self._run([texts[index] for index in batch], prompt))
            if progress:
                progress(start + len(batch), len(texts))
        if not batches:
            return np.empty((0, 0), np.float32)
        return np.concatenate(batches)[np.argsort(by_length)]


@once_per_name
def load_encoder(name: str) -> Encoder:
    encode = load_encoding(name)
    return Encoder(name, encode, read_prompts(name))

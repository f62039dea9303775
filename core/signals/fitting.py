"""The models of a config's signals. Clients with the same examples share them."""

import threading
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import threadpool_limits

from core import ids
from core.config.schema import Config
from core.languages import languages
from core.models.names import DEFAULT_ENCODER
from core.models.vectors import Vector
from core.settings import DATA
from core.signals.model import SignalModel, Text
from core.signals.terms import read_phrasing
from core.signals.words import words_of

if TYPE_CHECKING:
    from core.models.encoder import Encoder

SHIPPED = DATA / "signals" / "vectors.npz"
"""Of the templates' examples, which would take seconds to embed in every new process."""

_Lists = tuple[tuple[str, tuple[str, ...], tuple[str, ...]], ...]
_fitting = threading.Lock()


def key_of(english: str) -> str:
    return ids.digest(english)[:16]


@cache
def shipped_vectors() -> dict[str, Vector]:
    with np.load(SHIPPED) as stored:
        return dict(zip(stored["keys"].tolist(), stored["vectors"], strict=True))


def _text(encoder: "Encoder", said: str, codes: Sequence[str]) -> Text:
    phrasing = read_phrasing(said, codes)
    shipped = shipped_vectors() if encoder.name == DEFAULT_ENCODER else {}
    if (vector := shipped.get(key_of(phrasing.english))) is None:
        vector = encoder.embed_example(phrasing.english).astype(np.float16)
    return Text(said, phrasing, vector.astype(np.float32))


def lists_of(config: Config) -> _Lists:
    """Signals that are off are in it, so that switching one off changes no other."""
    return tuple(
        (name, (signal.description, *signal.examples), tuple(signal.counter_examples))
        for name, signal in sorted(config.signals.items())
    )


def all_texts(lists: _Lists, codes: Iterable[str]) -> list[str]:
    ordinary = (languages()[code].small_talk + words_of(code).ordinary for code in codes)
    groups = [*ordinary, *(shown + not_shown for _, shown, not_shown in lists)]
    return list(dict.fromkeys(said for group in groups for said in group))


@lru_cache(maxsize=64)
def _fitted(encoder: "Encoder", lists: _Lists, codes: tuple[str, ...]) -> dict[str, SignalModel]:
    texts = {said: _text(encoder, said, codes) for said in all_texts(lists, codes)}
    # On a busy machine, BLAS threads make each fit several times slower.
    with _fitting, threadpool_limits(1, "blas"):
        return {
            name: SignalModel(
                [texts[said] for said in shown],
                [texts[said] for said in not_shown],
                [one for said, one in texts.items() if said not in own],
            )
            for name, shown, not_shown in lists
            for own in [{*shown, *not_shown}]
        }


def models_of(encoder: "Encoder", config: Config) -> dict[str, SignalModel]:
    """Also of those that are off, unless all are."""
    if not config.active_signals:
        return {}
    return _fitted(encoder, lists_of(config), tuple(config.languages))

"""How much of a query's vocabulary an entry holds. Unlike BM25, it is always between 0 and 1."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from core import text
from core.knowledge.entries import Entry
from core.languages import function_words
from core.models.vectors import Vector

# Cutting words short stands in for a stemmer, in any language.
_STEM_LETTERS = 5
# A long answer holds many words by chance, so beyond this many each counts for less.
_SHORT_ANSWER = 20


def stems(passage: str) -> set[str]:
    """Of the words that say something of the topic."""
    ignored = function_words()
    kept = (word for word in text.words(passage) if word not in ignored)
    return {word.removesuffix("s")[:_STEM_LETTERS] for word in kept}


class KeywordIndex:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._size = len(entries)
        holders: dict[str, dict[int, float]] = defaultdict(dict)
        for position, entry in enumerate(entries):
            in_answer = stems(entry.answer)
            for stem in in_answer:
                holders[stem][position] = min(1, math.sqrt(_SHORT_ANSWER / len(in_answer)))
            for stem in stems(" ".join([entry.question, *entry.also_asked])):
                holders[stem][position] = 1
        self._holders = {
            stem: (np.array(list(held)), np.array(list(held.values()), np.float32))
            for stem, held in holders.items()
        }

    def scores(self, query: str) -> Vector:
        """Rare words weigh most, and one that no entry holds counts against them all."""
        covered, whole = np.zeros(self._size, np.float32), 1e-9
        for stem in stems(query):
            held = self._holders.get(stem)
            rarity = math.log(1 + self._size / (len(held[0]) + 0.5 if held else 1.5))
            whole += rarity
            if held:
                covered[held[0]] += rarity * held[1]
        covered /= whole
        return covered

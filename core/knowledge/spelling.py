"""Mending a query's typos from the words of one client's own texts."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from core import text
from core.languages import function_words

_SHORT = 5
_LONG_WORD = re.compile(r"\b[^\W\d_]{4,}\b(?!['’@])")


class Vocabulary:
    def __init__(self, commonest_first: Sequence[str]) -> None:
        words = [*sorted(function_words()), *commonest_first]
        self.known = set(words)
        self.near_length: dict[int, list[str]] = defaultdict(list)
        for word in filter(str.isalpha, words):
            for length in (len(word) - 1, len(word), len(word) + 1):
                self.near_length[length].append(word)


class Speller:
    def __init__(self, vocabularies: Sequence[Vocabulary], dictionary: Container[str]) -> None:
        """The dictionary keeps a real word that the client never uses from passing for a typo."""
        self._vocabularies, self._dictionary = vocabularies, dictionary

    def _mend_word(self, typed: re.Match[str]) -> str:
        word = text.fold(typed[0])
        if word in self._dictionary or any(word in one.known for one in self._vocabularies):
            return typed[0]
        for vocabulary in self._vocabularies:
            # One slip only: two would turn "deactivate" into "activate".
            choices = vocabulary.near_length.get(len(word), [])
            nearest = process.extractOne(word, choices, scorer=OSA.distance, score_cutoff=1)
            # Short words rhyme with too many others: "loin" is no slip for "coin".
            if nearest and (len(word) > _SHORT or word[0] in nearest[0][:2]):
                return nearest[0]
        return typed[0]

    def mend(self, query: str) -> str:
        return _LONG_WORD.sub(self._mend_word, query)

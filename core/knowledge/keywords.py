"""How much of a query's vocabulary an entry holds. Unlike BM25, it is always between 0 and 1."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

import numpy as np

from core import text
from core.knowledge.entries import Entry
from core.languages import function_words
from core.models.vectors import Vector

# Cutting words short stands in for a stemmer, in any language.
_STEM_LETTERS = 5
# A long answer holds many words by chance, so beyond this many each counts for less.
_SHORT_ANSWER = 20
# An acronym, or a capitalised word that does not open a sentence.
_NAME = re.compile(r"\b[A-Z]{3,}\b|(?<=[a-z] )[A-Z]\w{2,}")


def stems(passage: str) -> set[str]:
    """Of the words that say something of the topic."""
    ignored = function_words()
    kept = (word for word in text.words(passage) if word not in ignored)
    return {word.removesuffix("s")[:_STEM_LETTERS] for word in kept}


def _incidence(rows: Iterable[Iterable[str]]) -> tuple[Any, list[str]]:
    """A sparse matrix of which row holds which string, and its columns' strings."""
    from scipy.sparse import csr_array

    numbers: dict[str, int] = defaultdict(count().__next__)
    columns, starts = list[int](), [0]
    for row in rows:
        columns.extend(map(numbers.__getitem__, row))
        starts.append(len(columns))
    shape = (len(starts) - 1, len(numbers))
    return csr_array((np.ones(len(columns), np.float32), columns, starts), shape), list(numbers)


class KeywordIndex:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._size = size = len(entries)
        asked = [" ".join([entry.question, *entry.also_asked]) for entry in entries]
        # Folding and stemming are slow, so each is done once for a token, not for every use.
        uses, tokens = _incidence(map(str.split, asked + [entry.answer for entry in entries]))
        token_words, words = _incidence(map(text.words, tokens))
        word_stems, found = _incidence(map(stems, words))
        held = (uses @ (token_words @ word_stems)).sign()
        in_question, in_answer = held[:size], held[size:]
        weights = np.sqrt(_SHORT_ANSWER / in_answer.sum(axis=1).clip(_SHORT_ANSWER))
        self._held = in_question.maximum(in_answer * weights[:, None]).tocsc()
        self._columns = {stem: column for column, stem in enumerate(found)}
        self.vocabulary = [words[at] for at in np.argsort(-uses.sum(axis=0) @ token_words)]
        """The commonest word first."""

    def asks_of_another(self, query: str, question: str) -> bool:
        """As "Is it HIPAA compliant?" and "Is it GDPR compliant?", if no entry knows HIPAA."""
        asked, answered = (stems(" ".join(_NAME.findall(one))) for one in (query, question))
        unknown = any(stem not in self._columns for stem in asked)
        return unknown and not query.isupper() and bool(answered - stems(query))

    def scores(self, query: str) -> Vector:
        """Rare words weigh most, and one that no entry holds counts against them all."""
        covered, whole = np.zeros(self._size, np.float32), 1e-9
        for stem in stems(query):
            column = self._columns.get(stem)
            start, end = (0, 0) if column is None else self._held.indptr[column : column + 2]
            rarity = math.log(1 + self._size / (max(end - start, 1) + 0.5))
            whole += rarity
            covered[self._held.indices[start:end]] += rarity * self._held.data[start:end]
        covered /= whole
        return covered

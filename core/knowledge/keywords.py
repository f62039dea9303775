"""Comparing short texts by their words, where there is no index and no known language."""

from typing import TypeVar

from core import text
from core.languages import function_words
from core.models.vectors import Vector

# Cutting words short stands in for a stemmer, in any language.
_STEM_LETTERS = 5
_MEANING_SHARE = 0.7
Score = TypeVar("Score", float, Vector)


def stems(passage: str) -> set[str]:
    """Of the words that say something of the topic."""
    ignored = function_words()
    kept = (word for word in text.words(passage) if word not in ignored)
    return {word.removesuffix("s")[:_STEM_LETTERS] for word in kept}


def blend(meaning: Score, keywords: Score) -> Score:
    """A match between 0 and 1, from a cosine and the share of the query's words that are held."""
    return _MEANING_SHARE * meaning + (1 - _MEANING_SHARE) * keywords

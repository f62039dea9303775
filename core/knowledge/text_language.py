"""Which language a client's texts are in, told by their commonest words.

A general detector would cost a server 100 MB, and the search needs these word lists anyway.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from core import text
from core.languages import function_words, languages

ENGLISH = "english"
UNLISTED = "unlisted"
"""Any language without a list of words here. It is searched without stemming."""
CODES = {ENGLISH: "en", "french": "fr", "indonesian": "id"}
"""Of the languages that the assistant speaks."""
MUCH_FOREIGN = 0.2
"""From this share of texts in other languages on, English models will not do."""

_LISTED = ["german", "dutch", "french", "spanish", "portuguese", "italian", "russian", "swedish"]
_LISTED += ["norwegian", "danish", "turkish"]
CHARS_READ = 400
# A text differs from the rest of its client's only with this many more common words.
_LEAD = 4
# Prose in its own language has three times this share of listed words, and more.
_LEAST_SHARE = 0.1
_ENOUGH_WORDS = 40


@cache
def _common_words() -> dict[str, frozenset[str]]:
    """By the name of the language's Snowball stemmer."""
    from bm25s import stopwords

    lists = {ENGLISH: stopwords.STOPWORDS_EN_PLUS}
    lists |= {name: getattr(stopwords, f"STOPWORDS_{name.upper()}") for name in _LISTED}
    lists["indonesian"] = languages()["id"].markers
    return {name: frozenset(map(text.fold, words)) for name, words in lists.items()}


@cache
def _languages_using() -> dict[str, list[str]]:
    lists = _common_words()
    words = frozenset[str]().union(*lists.values())
    return {word: [name for name in lists if word in lists[name]] for word in words}


def stop_words(names: Iterable[str]) -> frozenset[str]:
    """Folded. They say nothing of a topic."""
    return function_words().union(*(_common_words().get(name, ()) for name in names))


def foreign_share(spoken: Sequence[str]) -> float:
    return sum(name != ENGLISH for name in spoken) / (len(spoken) or 1)


def languages_of(texts: Sequence[str], usual: str | None = None) -> list[str]:
    """A text too short to tell is in the `usual` language, or else in that of them all."""
    using, read = _languages_using(), [text.words(one[:CHARS_READ]) for one in texts]
    votes = [Counter(name for word in words for name in using.get(word, ())) for words in read]
    if usual is None:
        total = Counter({ENGLISH: 1})
        for one in votes:
            total.update(one)
        [(usual, most)], words = total.most_common(1), sum(map(len, read))
        if most < _LEAST_SHARE * words and words >= _ENOUGH_WORDS:
            usual = UNLISTED
    leaders = (max(one, key=one.__getitem__, default=usual) for one in votes)
    return [
        name if one[name] - one[usual] >= _LEAD else usual
        for name, one in zip(leaders, votes, strict=True)
    ]

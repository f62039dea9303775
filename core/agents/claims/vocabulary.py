"""What the check knows of each language, from data/claims."""

import re
import threading
import unicodedata
from functools import cache, cached_property, lru_cache
from typing import Annotated, Any

import Stemmer
import yaml
from pydantic import BaseModel, BeforeValidator

from core import text
from core.settings import DATA

ENGLISH = "en"
# Stems are cut to this, so that most words that two languages share come out alike.
_STEM_LETTERS = 6
# Of a long text's words, at least this share is grammar of its own language.
_GRAMMAR_SHARE = 0.12
_LONG_WORDS = 25
_stemming = threading.Lock()

Words = Annotated[frozenset[str], BeforeValidator(text.words)]
Pattern = Annotated[
    re.Pattern[str], BeforeValidator(lambda one: one if isinstance(one, str) else "|".join(one))
]
"""A regular expression, or a list of alternatives."""
_NEVER = re.compile("(?!)")


class Acts(BaseModel, extra="forbid"):
    """How a reply says that something was done. Each pattern names its `verb`."""

    verbs: str = ""
    """That change something for a customer."""
    harmless: Words = frozenset()
    irregular: dict[str, str] = {}
    by_me: list[Pattern] = []
    """These count with any verb but a harmless one."""
    reported: list[Pattern] = []
    """These count with one of `verbs`."""
    done: Pattern = _NEVER
    yours: Words = frozenset()
    accounts: Words = frozenset()
    """What a customer has with a company."""


class Vocabulary(BaseModel, extra="forbid"):
    code: str = ""
    stemmer: str = ""
    capital_nouns: bool = False
    """Every noun has a capital, so that is no sign of a sentence's subject."""
    elisions: Words = frozenset()
    grammar: Words = frozenset()
    filler: Words = frozenset()
    """Courtesies, and words that state nothing by themselves."""
    joiners: Words = frozenset()
    lists: Words = frozenset()
    """The joiners that also stand between the items of a list."""
    conditions: Words = frozenset()
    until: Words = frozenset()
    hedges: Words = frozenset()
    negations: Words = frozenset()
    without: Words = frozenset()
    negated: dict[str, str] = {}
    """Words that mean "not" and another word."""
    negating_prefixes: Words = frozenset()
    rewritten: dict[Pattern, str] = {}
    asides: Pattern = _NEVER
    """The name after a greeting, and a number that only counts the list which follows."""
    idioms: Pattern = _NEVER
    """These hold a negation, a quantifier or an offer's word, and mean none."""
    every: Words = frozenset()
    determiners: Words = frozenset()
    """Those of `every` that stand before a noun."""
    each: Words = frozenset()
    """These bear out a word of `every`, and need no bearing out themselves."""
    only: Words = frozenset()
    some: Words = frozenset()
    absolutes: Pattern = _NEVER
    """It says that something holds in every case."""
    provisos: Pattern = _NEVER
    """It sets a condition or a bound, as in "on orders over $50"."""
    commits: Pattern = _NEVER
    """It speaks for the company, or says what a customer gets."""
    advice: Pattern = _NEVER
    """It advises, guesses or sums up, and states no fact."""
    subject: Pattern = _NEVER
    """A first word that may be a name, although any first word has a capital."""
    bare_yes: Pattern = _NEVER
    bare_no: Pattern = _NEVER
    speaks_of_sources: Pattern = _NEVER
    """As in "the pages do not say"."""
    contrast: Pattern = _NEVER
    """Where such an admission ends, and a claim may begin."""
    asks_for: Pattern = _NEVER
    """A question in the form of a request."""
    turns_to_asking: Pattern = _NEVER
    acts: Acts = Acts()
    alike: dict[str, str] = {}
    offers: str = ""
    periods: str = ""
    opposites: list[list[str]] = []
    """The last three name meanings of `alike`, so English gives them for every language."""

    def __hash__(self) -> int:
        return hash(self.code)

    @cached_property
    def unsaid(self) -> frozenset[str]:
        """The words that are not compared with the sources' words."""
        logic = self.negations | self.without | self.every | self.each | self.only | self.some
        return self.grammar | self.filler | logic

    @cached_property
    def meanings(self) -> dict[str, str]:
        listed = ((word, name) for name, words in self.alike.items() for word in words.split())
        return {self.stem(word): name for word, name in listed}

    @cached_property
    def act_stems(self) -> frozenset[str]:
        return frozenset(self.stem(text.fold(verb)) for verb in self.acts.verbs.split()) | {
            self.stem(verb) for verb in self.acts.verbs.split()
        }

    @cached_property
    def _stemmer(self) -> Any:
        return Stemmer.Stemmer(self.stemmer)

    def stem(self, word: str) -> str:
        """`word` is in lower case, with its accents."""
        if not self.stemmer:
            return text.fold(word)
        with _stemming:
            return text.fold(self._stemmer.stemWord(word))

    def words(self, passage: str) -> list[str]:
        """In lower case, with their accents. "L'offre" is two words, and "don't" is one."""
        found = []
        for word in re.findall(r"\w+(?:'\w+)*", lowered(passage)):
            head, _, rest = word.partition("'")
            found += [head, rest] if rest and head in self.elisions else [word]
        return found


def lowered(passage: str) -> str:
    return unicodedata.normalize("NFC", passage).lower().replace("’", "'")


@lru_cache(maxsize=20_000)
def term(word: str, language: Vocabulary) -> str:
    """The form in which two words count as the same."""
    stem = language.stem(re.sub(r"'s$|^([^aeiouy]{2,})s$", r"\1", word))
    return language.meanings.get(stem) or stem[:_STEM_LETTERS]


@cache
def vocabularies() -> dict[str, Vocabulary]:
    return {
        path.stem: Vocabulary(code=path.stem, **yaml.safe_load(path.read_bytes()))
        for path in sorted((DATA / "claims").glob("*.yaml"))
    }


@cache
def offers() -> frozenset[str]:
    english = vocabularies()[ENGLISH]
    return frozenset(term(word, english) for word in english.offers.split())


@cache
def periods() -> frozenset[str]:
    return frozenset(vocabularies()[ENGLISH].periods.split())


@cache
def opposites() -> dict[str, frozenset[str]]:
    groups = vocabularies()[ENGLISH].opposites
    return {name: frozenset(group) - {name} for group in groups for name in group}


UNKNOWN = Vocabulary()


def language_of(passage: str, expected: str = ENGLISH) -> Vocabulary:
    """By its grammar. A text that is too short to tell is in the expected language."""
    known = vocabularies()
    said = re.findall(r"\w+", text.fold(passage))
    counts = {
        code: sum(word in one.grammar or word in one.negations for word in said if len(word) > 1)
        for code, one in known.items()
    }
    best = max(counts, key=lambda code: (counts[code], code == expected, code == ENGLISH))
    if len(said) >= _LONG_WORDS and counts[best] < _GRAMMAR_SHARE * len(said) / 2:
        return UNKNOWN
    return known[best]

"""A sentence as clauses: what each speaks of, and whether it affirms or denies it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from core import text
from core.agents.claims.literals import prose
from core.agents.claims.vocabulary import Vocabulary, lowered, term
from core.research import vocabulary as research_words
from core.research.figures import Figure, figures

_PAUSE = re.compile(r"([;()]|[,:](?!\d)|\s[—–-]\s|[—|\"“”«»])")
_NAME = re.compile(r"(?<=[\w,>→] )[A-ZÀ-Ý][\w-]*\w|\b\w*[a-z][A-Z]\w*|\b[A-Z]{2}\w*")
_MINOR_NAME = re.compile(
    r"(?:[A-Z][a-z]+ (?:(?:of|for|and) )?){0,6}\([A-Z]+\)|\b[A-Z][a-z]+(?= [A-Z][a-z])"
)
_LABEL = re.compile(r"^(?:[\w&/()'’-]+ ){0,6}[\w()-]+ ?:(?= |$)|\[[^][]*\](?=\()")
# What follows a comma or an "or" and is no longer than this goes on with a list.
_LIST_ITEM_WORDS = 3
_SHORT_TERMS = 8


@dataclass(frozen=True)
class Clause:
    words: tuple[str, ...]
    terms: frozenset[str]
    spelled: tuple[tuple[str, str], ...]
    """Each term with its word."""
    denies: bool
    every: bool
    all_of: frozenset[str]
    """The terms that follow "all" or "each". An empty one stands for "everyone" and the like."""
    only: bool
    only_of: str
    """The term that follows, if it opens with "only"."""
    condition: bool
    """It opens with "if" or the like, or says "might", so it asserts nothing."""
    written: str
    label: bool = False
    """It is a few words before a colon."""

    @cached_property
    def figures(self) -> list[Figure]:
        return figures(self.written)


@dataclass(frozen=True)
class Sentence:
    text: str
    language: Vocabulary
    clauses: tuple[Clause, ...]

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset().union(*(clause.terms for clause in self.clauses))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for clause in self.clauses for word in clause.words)

    @cached_property
    def figures(self) -> list[Figure]:
        return [figure for clause in self.clauses for figure in clause.figures]

    @cached_property
    def names(self) -> dict[str, str]:
        """As written, by term. A label, or a link's text, is capitalised for its looks."""
        said = prose(_LABEL.sub("", self.text))
        named = (word for name in _NAME.findall(said) for word in re.findall(r"\w\w+", name))
        found = {term(lowered(word), self.language): word for word in named}
        return {key: word for key, word in found.items() if key in self.terms}

    @cached_property
    def minor_names(self) -> frozenset[str]:
        """A first name before a last one, and an acronym in brackets with what it stands for."""
        found = re.findall(r"\w+", " ".join(_MINOR_NAME.findall(self.text)))
        return frozenset(term(lowered(one), self.language) for one in found)

    @cached_property
    def subjects(self) -> frozenset[str]:
        """The terms of its names, and of a first word that may be one."""
        if self.language.capital_nouns:
            return frozenset()
        first = {
            term(lowered(one), self.language) for one in self.language.subject.findall(self.text)
        }
        return self.terms & first | self.names.keys()

    @cached_property
    def framing(self) -> frozenset[str]:
        """The terms that stand only in a condition, as in "if you have lost your card"."""
        stated = (clause.terms for clause in self.clauses if not clause.condition)
        return self.terms.difference(*stated)

    @property
    def asks(self) -> bool:
        return self.text.rstrip("\"'”»)*_ ").endswith("?")

    @property
    def denies(self) -> bool:
        return any(clause.denies for clause in self.clauses)

    @property
    def is_short(self) -> bool:
        """In a long sentence, rules that compare clauses often pair the wrong ones."""
        return len(self.terms) <= _SHORT_TERMS

    @property
    def opens_a_list(self) -> bool:
        return self.text.endswith(":")

    @property
    def advises(self) -> bool:
        return bool(self.language.advice.search(text.fold(self.text)))

    def without_admissions(self) -> "Sentence":
        """Itself, unless a part of it says that the sources do not tell."""
        admits = self.language.speaks_of_sources.search
        if not admits(text.fold(self.text)):
            return self
        parts = self.language.contrast.split(self.text)
        return read(", ".join(one for one in parts if not admits(text.fold(one))), self.language)

    def before_its_question(self) -> "Sentence":
        """In "It comes with a case, would you like one?", the first half is a claim."""
        turn = self.language.turns_to_asking.search(self.text)
        return read(self.text[: turn.start()] if turn else "", self.language)

    def denied(self) -> "Sentence":
        """Of a question that is answered with no."""
        return replace(self, clauses=tuple(replace(one, denies=True) for one in self.clauses))


def _pieces(sentence: str, language: Vocabulary) -> Iterator[tuple[str, str]]:
    """Each stretch between pauses and joining words, after the pause that comes before it."""
    said = language.idioms.sub(" ", lowered(prose(sentence)))
    said = language.bare_no.sub(" ", said)
    for pattern, instead in language.rewritten.items():
        said = pattern.sub(instead, said)
    parts = ["", *_PAUSE.split(said)]
    for pause, part in zip(parts[::2], parts[1::2], strict=True):
        start = 0
        for word in re.finditer(r"\w+", part):
            if text.fold(word[0]) in language.joiners | language.without:
                yield pause, part[start : word.start()]
                pause, start = "", word.start()
        yield pause, part[start:]


def _clause(written: str, language: Vocabulary) -> Clause:
    said = language.words(written)
    words = tuple(map(text.fold, said))
    numbers = research_words.number_words()
    terms = {
        at: term(language.negated.get(word, word), language)
        for at, (word, folded) in enumerate(zip(said, words, strict=True))
        if not (folded in language.unsaid or folded in numbers or folded[:1].isdigit())
        and len(folded) > 1
    }
    all_of = {
        terms.get(at + 1) or terms.get(at + 2, "")
        if word in language.determiners | language.each
        else ""
        for at, word in enumerate(words)
        if word in language.every | language.each
    }
    denials = language.negations | language.without
    return Clause(
        words=words,
        terms=frozenset(terms.values()),
        spelled=tuple((one, words[at]) for at, one in terms.items()),
        all_of=frozenset(all_of),
        denies=bool(denials.intersection(words)) != any(one in language.negated for one in said),
        every=bool(language.every.intersection(words)),
        only=bool(language.only.intersection(words)),
        only_of=next(iter(terms.values()), "") if language.only.intersection(words[:1]) else "",
        condition=bool(
            language.conditions.intersection(words[:2]) or language.hedges.intersection(words)
        ),
        written=written,
    )


def _is_item(clause: Clause) -> bool:
    return len(clause.words) < _LIST_ITEM_WORDS


def read(sentence: str, language: Vocabulary) -> Sentence:
    clauses: list[Clause] = []
    for pause, written in _pieces(sentence, language):
        if not (clause := _clause(written, language)).words:
            continue
        opening = clause.words[0]
        listed = pause == "," or opening in language.lists
        short = len(clause.words) - (opening in language.lists) <= _LIST_ITEM_WORDS
        if clauses and listed and short and clauses[-1].denies:
            clause = replace(clause, denies=True, condition=clauses[-1].condition)
        elif clauses and pause == ":" and len(clauses[-1].words) <= _LIST_ITEM_WORDS:
            clauses[-1] = replace(clauses[-1], label=not clauses[-1].denies)
        elif opening in language.lists and clause.denies and all(map(_is_item, clauses)):
            # "Files and comments are not exported" denies it of both.
            clauses = [replace(one, denies=True) for one in clauses]
        if clauses and opening in language.lists and not pause and clauses[-1].condition:
            clause = replace(clause, condition=True)
        clauses.append(clause)
    return Sentence(sentence, language, tuple(clauses))

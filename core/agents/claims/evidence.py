"""The sources that a chat model was given, read into sentences that a claim can be held against."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from core import text
from core.agents.claims.acronyms import given_otherwise
from core.agents.claims.reading import Sentence, read
from core.agents.claims.splitting import sentences
from core.agents.claims.vocabulary import language_of, term

# A word that only stands nearby counts for this much of one in the sentence itself.
_NEARBY = 0.3
_NEAREST_LINES = 3
# Text taken from a web page runs words together, as in "Box 826Sacramento".
_SEAM = re.compile(r"(?<=[a-z\d])(?=[A-Z])")


def spellings(passage: str) -> frozenset[str]:
    """Its words, also without their hyphens, and parted where they run together."""
    return frozenset(text.words(f"{passage} {_SEAM.sub(' ', passage)} {passage.replace('-', '')}"))


@dataclass(frozen=True)
class Line:
    """A sentence of a source."""

    sentence: Sentence
    source: int
    place: int
    nearby: frozenset[str]
    """The terms of its source's title and of the sentences on either side."""
    title: frozenset[str]
    asserts: bool
    """A question does so only if a yes or a no follows it."""

    @property
    def with_answer(self) -> str:
        """A question alone would read as if it were so."""
        if not (self.asserts and self.sentence.asks):
            return self.sentence.text
        return f"{self.sentence.text} {'No' if self.sentence.denies else 'Yes'}."


@lru_cache(maxsize=256)
def _read_source(source: str, expected: str) -> list[tuple[Sentence, bool]]:
    language = language_of(source, expected)
    found = [read(one, language) for one in sentences(source)]
    following = [text.fold(one.text) for one in found[1:]] + [""]
    return [
        (one.denied(), True)
        if one.asks and language.bare_no.search(after)
        else (one, not one.asks or bool(language.bare_yes.search(after)))
        for one, after in zip(found, following, strict=False)
    ]


class Evidence:
    def __init__(self, sources: Sequence[str], language: str, told: str = "") -> None:
        """`told` is what earlier replies stated. It makes a name known, and bears out no claim."""
        self.text, self.told = ".\n".join(sources), told
        self.lines: list[Line] = []
        for number, source in enumerate(sources):
            found = _read_source(source, language)
            for place, (sentence, asserts) in enumerate(found):
                around = [found[0], *found[max(place - 1, 0) : place + 2]]
                nearby = frozenset().union(*(one.terms for one, _ in around))
                self.lines.append(Line(sentence, number, place, nearby, found[0][0].terms, asserts))
        self._uses = Counter(one for line in self.lines for one in line.sentence.terms)

    @cached_property
    def _known(self) -> tuple[set[str], set[str]]:
        """Words, and terms. A filler word has one too: another form of it may be no filler."""
        said = {(word, o.sentence.language) for o in self.lines for word in o.sentence.words}
        return {word for word, _ in said}, {*self._uses, *(term(*one) for one in said)}

    def lacks(self, claim: Sentence) -> frozenset[str]:
        """The claim's terms that no source has."""
        words, terms = self._known
        spelled = [pair for clause in claim.clauses for pair in clause.spelled]
        return claim.terms - terms - {one for one, word in spelled if word in words}

    @cached_property
    def _words(self) -> frozenset[str]:
        return spellings(self.text)

    def share_held(self, reply: str) -> float:
        """Of all its words as they are written, grammar and courtesies too."""
        said = re.findall(r"\w+", text.fold(" ".join(sentences(reply))))
        return sum(word in self._words for word in said) / (len(said) or 1)

    def unknown_names(self, claim: Sentence) -> frozenset[str]:
        """The terms of those that were not given, in full or as initials."""
        if not (new := self.lacks(claim) & claim.names.keys() - claim.minor_names):
            return new
        words = {*self._words, *text.words(self.told)}
        given = {term(word, claim.language) for word in words}
        return new - given - given_otherwise(claim, f"{self.text}\n{self.told}")

    def weight(self, terms: frozenset[str]) -> float:
        """Rare terms weigh most."""
        return sum(1 / (1 + math.log(self._uses[one] or 1)) for one in sorted(terms))

    def closeness(self, claim: Sentence, line: Line, terms: frozenset[str]) -> float:
        shared = {one.value for one in claim.figures} & {one.value for one in line.sentence.figures}
        own = self.weight(terms & line.sentence.terms) + len(shared)
        return own and own + _NEARBY * self.weight(terms & line.nearby - line.sentence.terms)

    def nearest(self, claim: Sentence) -> list[Line]:
        """The closest line, then each that adds most of what those before it leave out."""
        chosen: list[Line] = []
        left = claim.terms
        while self.lines and len(chosen) < _NEAREST_LINES and (left or not chosen):
            best = max(
                (line for line in self.lines if not chosen or left & line.sentence.terms),
                key=lambda line: (
                    self.closeness(claim, line, left)
                    + _NEARBY * self.weight(claim.terms & line.sentence.terms),
                    line.asserts,
                ),
                default=None,
            )
            if best is None or not self.closeness(claim, best, left):
                break
            chosen.append(best)
            left -= best.sentence.terms
        return chosen

    def support(self, claim: Sentence) -> Counter[int]:
        """How many of its terms each source bears out. A stray word in common does not count."""
        support, left = Counter[int](), claim.terms
        for line in self.nearest(claim):
            shared = len(left & (line.sentence.terms | line.title))
            if not support or shared > 1:
                support[line.source] += shared or 1
            left -= line.sentence.terms | line.title
        return support

    def holds_verbatim(self, claim: Sentence) -> Line | None:
        """Only a whole sentence counts: a part of one may have lost its "not" or its "if"."""
        said = text.fold(claim.text).rstrip(".! ")
        stated = (o for o in self.lines if o.sentence.terms == claim.terms and not o.sentence.asks)
        return next((o for o in stated if text.fold(o.sentence.text).rstrip(".! ") == said), None)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(name for line in self.lines for name in line.sentence.subjects)

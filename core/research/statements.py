"""What code can tell about two quotes: whether they are about the same thing, and differ."""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from core import text
from core.knowledge.keywords import stems
from core.research import vocabulary
from core.research.checking import is_negated
from core.research.figures import Figure, figures, missing_figures
from core.research.records import Conflict, Finding

_SAME_STATEMENT = 0.6
"""The share of one quote's words that the other holds."""
_PARALLEL = 0.6
_CONFIRMING = 0.8
_DATES = {"year", "month", "day of month"}


def _share(words: set[str], within: set[str]) -> float:
    return len(words & within) / max(len(words), 1)


@dataclass(frozen=True)
class Statement:
    finding: Finding

    @cached_property
    def figures(self) -> list[Figure]:
        return figures(self.finding.quote)

    @cached_property
    def words(self) -> set[str]:
        """Without what may differ between two statements of the same thing."""
        varying = vocabulary.negations() | vocabulary.number_words().keys()
        varying |= vocabulary.months().keys() | vocabulary.hedges()
        said = text.words(self.finding.quote)
        kept = (w for w in said if w not in varying and not w[0].isdigit() and "n't" not in w)
        return stems(" ".join(kept))

    @cached_property
    def context(self) -> set[str]:
        return stems(f"{self.finding.reference.title} {self.finding.quote}")

    @cached_property
    def own(self) -> set[str]:
        return stems(self.finding.quote)

    @cached_property
    def names(self) -> set[str]:
        return stems(" ".join(re.findall(r"(?<=\s)[A-Z][\w+#-]*", self.finding.quote))) & self.words

    @cached_property
    def opening(self) -> set[str]:
        return stems(" ".join(self.finding.quote.split()[:4]))

    @cached_property
    def subject(self) -> set[str]:
        """The names among its first words."""
        opening = " ".join(self.finding.quote.split()[:4])
        return stems(" ".join(re.findall(r"\b[A-Z][\w+#-]*", opening)))


def overlap(a: Statement, b: Statement) -> float:
    return max(_share(a.words, b.context), _share(b.words, a.context))


def _differ_in_name(a: Statement, b: Statement) -> bool:
    return bool(a.subject - b.context and b.subject - a.context)


def about_different_things(a: Statement, b: Statement, asked: set[str]) -> bool:
    """Each has a word of the question that the other lacks, or says the like of another name.

    As in "Starter costs $10" and "Pro costs $30", or the prices of 2020 and of 2024.
    """
    if asked & (a.context - b.context) and asked & (b.context - a.context):
        return True
    units = {ours.unit for ours, _ in _differing_figures(a, b)}
    if "as of" in units or ("year" in units and units - _DATES):
        return True
    # A title may name both things, so sentences of one pattern are told apart by their own words.
    parallel = min(_share(a.words, b.words), _share(b.words, a.words)) >= _PARALLEL
    telling = asked | (a.names | b.names if units else set())
    if parallel and telling & (a.own - b.own) and telling & (b.own - a.own):
        return True
    ours, theirs = a.words - a.subject, b.words - b.subject
    return _differ_in_name(a, b) and min(_share(ours, theirs), _share(theirs, ours)) >= 0.5


def about_different_options(a: Statement, b: Statement, options: Sequence[set[str]]) -> bool:
    """Each opens with another option of a comparison, whatever else it mentions."""
    if all(" than " in one.finding.quote for one in (a, b)):
        return False
    ours, theirs = ([option <= one.opening for option in options] for one in (a, b))
    return any(ours) and any(theirs) and not any(map(operator.and_, ours, theirs))


def _differing_figures(a: Statement, b: Statement) -> list[tuple[Figure, Figure]]:
    differing = []
    for unit in sorted({one.unit for one in a.figures} & {one.unit for one in b.figures}):
        ours, theirs = ([one for one in s.figures if one.unit == unit] for s in (a, b))
        shared = {one.value for one in ours} & {one.value for one in theirs}
        if not shared and not any(one.hedged for one in [*ours, *theirs]):
            differing.append((ours[0], theirs[0]))
    return differing


def _denies(negated: Statement, other: Statement) -> bool:
    """The other must state what follows the negation, and of what comes before it."""
    for clause in re.split(r"[,;:.]\s|\b(?:but|however|although)\b", negated.finding.quote):
        words = text.words(clause)
        first = next((at for at, word in enumerate(words) if is_negated(word)), len(words))
        topic = stems(" ".join(words[:first])) & negated.words
        denied = stems(" ".join(words[first + 1 :])) & negated.words
        same_topic = not topic or _share(topic, other.context) >= _SAME_STATEMENT
        if denied and denied <= other.words and same_topic:
            return True
    return False


def conflict_by_code(a: Statement, b: Statement) -> Conflict | None:
    if overlap(a, b) < _SAME_STATEMENT or not a.words & b.words or _differ_in_name(a, b):
        return None
    pair = {"first": a.finding.id, "second": b.finding.id}
    negated = [one for one in (a, b) if is_negated(one.finding.quote)]
    if len(negated) == 1 and _denies(negated[0], b if negated[0] is a else a):
        return Conflict(**pair, kind="negation", detail="One denies what the other states.")
    for differing in _differing_figures(a, b):
        detail = f"One says {differing[0]}, the other {differing[1]}."
        is_date = differing[0].unit in _DATES
        return Conflict(**pair, kind="date" if is_date else "number", detail=detail)
    return None


def confirms(witness: Statement, stated: Statement) -> bool:
    """Another publisher has its words and all of its figures, in the same sense."""
    ours, theirs = stated.finding, witness.finding
    if ours.reference.publisher == theirs.reference.publisher:
        return False
    opposed = is_negated(ours.quote) != is_negated(theirs.quote)
    if opposed or missing_figures(ours.quote, theirs.quote):
        return False
    # In a comparison, the order is the sense.
    before, marker, _ = ours.quote.partition(" than ")
    if marker and not stems(before) <= stems(theirs.quote.partition(" than ")[0]):
        return False
    return _share(stated.words, witness.context) >= _CONFIRMING

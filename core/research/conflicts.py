"""Findings that contradict or confirm each other.

One false alarm pauses a whole run, and a run has dozens of pairs. So a pair is compared only if it
is about the same thing.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Protocol

from core import text
from core.knowledge.keywords import stems
from core.research import vocabulary
from core.research.checking import is_negated
from core.research.figures import Figure, figures
from core.research.passages import topic_stems
from core.research.records import Conflict, Finding

# Chosen on the validation split of Fool Me Twice. See docs/benchmarks.md.
SAME_TOPIC = 0.35
SAME_STATEMENT = 0.6
CONTRADICTION = 0.2
CONFIRMS = 0.75
NLI_PAIRS = 30
"""The most alike are checked first. A pair takes about 0.2 s on two cores."""

Similarity = Callable[[str, str], float]


class Judge(Protocol):
    def contradictions(self, pairs: Sequence[tuple[str, str]]) -> list[float]: ...


@dataclass(frozen=True)
class _Statement:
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
    def subject(self) -> set[str]:
        """The names among its first words."""
        opening = " ".join(self.finding.quote.split()[:4])
        return stems(" ".join(re.findall(r"\b[A-Z][\w+#-]*", opening)))

    def overlap(self, other: "_Statement") -> float:
        return len(self.words & other.context) / max(len(self.words), 1)


def _about_different_things(a: _Statement, b: _Statement, asked: set[str]) -> bool:
    """As in "Starter costs $10" and "Pro costs $30"."""
    if asked & (a.context - b.context) and asked & (b.context - a.context):
        return True
    return bool(a.subject - b.context and b.subject - a.context)


def _differing_figures(a: _Statement, b: _Statement) -> tuple[Figure, Figure] | None:
    for unit in sorted({one.unit for one in a.figures} & {one.unit for one in b.figures}):
        ours, theirs = ([one for one in s.figures if one.unit == unit] for s in (a, b))
        shared = {one.value for one in ours} & {one.value for one in theirs}
        if not shared and not any(one.hedged for one in [*ours, *theirs]):
            return ours[0], theirs[0]
    return None


def _denied_words(statement: _Statement) -> set[str]:
    """What follows a negation, up to the end of its clause."""
    denied: list[str] = []
    for clause in re.split(r"[,;:.]\s|\b(?:but|however|although)\b", statement.finding.quote):
        words = text.words(clause)
        first = next((at for at, word in enumerate(words) if is_negated(word)), len(words))
        denied += words[first + 1 :]
    return stems(" ".join(denied)) & statement.words


def _by_code(a: _Statement, b: _Statement) -> Conflict | None:
    alike = max(a.overlap(b), b.overlap(a))
    if alike < SAME_STATEMENT or not a.words & b.words:
        return None
    pair = {"first": a.finding.id, "second": b.finding.id}
    negated = [one for one in (a, b) if is_negated(one.finding.quote)]
    if len(negated) == 1:
        denied, other = _denied_words(negated[0]), b if negated[0] is a else a
        if denied and denied <= other.words:
            return Conflict(**pair, kind="negation", detail="One denies what the other states.")
    if differing := _differing_figures(a, b):
        detail = f"One says {differing[0].written}, the other {differing[1].written}."
        is_date = differing[0].unit in {"year", "month", "day"}
        return Conflict(**pair, kind="date" if is_date else "number", detail=detail)
    return None


def compare(
    findings: Sequence[Finding], question: str, similarity: Similarity, judge: Judge | None
) -> tuple[list[Conflict], list[tuple[str, str]]]:
    """The conflicts, and the pairs in which independent publishers say the same."""
    asked = topic_stems(question)
    related = []
    for a, b in combinations(map(_Statement, findings), 2):
        if a.finding.reference.id == b.finding.reference.id or _about_different_things(a, b, asked):
            continue
        if (alike := similarity(a.finding.quote, b.finding.quote)) >= SAME_TOPIC:
            related.append((alike, a, b))
    related.sort(key=lambda pair: pair[0], reverse=True)

    conflicts = [found for _, a, b in related if (found := _by_code(a, b))]
    if judge:
        known = {(conflict.first, conflict.second) for conflict in conflicts}
        pairs = [(a.finding, b.finding) for _, a, b in related]
        pairs = [(a, b) for a, b in pairs if (a.id, b.id) not in known][:NLI_PAIRS]
        # The model was trained on a long premise and a short hypothesis.
        ordered = [sorted((a.quote, b.quote), key=len, reverse=True) for a, b in pairs]
        scores = judge.contradictions([(premise, claim) for premise, claim in ordered])
        detail = "The NLI model reads them as contradicting each other."
        conflicts += [
            Conflict(first=a.id, second=b.id, kind="contradiction", detail=detail)
            for (a, b), score in zip(pairs, scores, strict=True)
            if score >= CONTRADICTION
        ]

    disputed = {(conflict.first, conflict.second) for conflict in conflicts}
    agreeing = [
        (a.finding.id, b.finding.id)
        for alike, a, b in related
        if alike >= CONFIRMS
        and a.finding.reference.publisher != b.finding.reference.publisher
        and (a.finding.id, b.finding.id) not in disputed
    ]
    return conflicts, agreeing

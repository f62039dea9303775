"""Findings that contradict or confirm each other.

One false alarm pauses a whole run, and a run has dozens of pairs. So a pair is compared only if it
is about the same thing, and the less surely it is, the surer the NLI model must be. The constants
were chosen on the validation split of Fool Me Twice: see docs/benchmarks.md.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Protocol

from core.knowledge.keywords import stems
from core.language_detection import detect_language
from core.languages import languages
from core.models.names import DEFAULT_NLI_MODEL
from core.research.questions import options_of, topic_stems
from core.research.records import Conflict, Finding
from core.research.statements import (
    Statement,
    about_different_options,
    about_different_things,
    confirms,
    conflict_by_code,
    overlap,
)

_SAME_TOPIC = 0.2
_CONFIRMS = 0.75
NLI_PAIRS = 30
"""The most alike are checked. A pair takes about 50 ms of one core."""

# In log-odds of a contradiction.
_BAR_ALONE = -2.0
_BAR_PER_CLOSER_QUOTE = 1.5
_BAR_GROWTH = (2.5, 2.0)
"""Per log of the number of pairs: the first, less the second times the words in common."""
_DEFAULT_MODEL_MARGIN = (1.5, 1.0)
"""That small model is quick to see a contradiction. The second is per log of the pairs' number."""
_HOPELESS = -3.5
_REVERSE_SHARE = 0.3

Similarity = Callable[[str, str], float]


class Judge(Protocol):
    name: str

    def contradictions(self, pairs: Sequence[tuple[str, str]]) -> list[float]: ...


@dataclass(frozen=True)
class _Pair:
    a: Statement
    b: Statement
    similarity: float

    @property
    def ids(self) -> tuple[str, str]:
        return self.a.finding.id, self.b.finding.id

    @property
    def quotes(self) -> tuple[str, str]:
        """The model was trained on a long premise and a short hypothesis."""
        premise, claim = sorted((self.a.finding.quote, self.b.finding.quote), key=len, reverse=True)
        return premise, claim


def _related(findings: Sequence[Finding], question: str, similarity: Similarity) -> list[_Pair]:
    """Most alike first."""
    asked, compared = topic_stems(question), options_of(question)
    options = [stems(name) for name in compared.names] if compared else []
    pairs = (
        _Pair(a, b, similarity(a.finding.quote, b.finding.quote))
        for a, b in combinations(map(Statement, findings), 2)
        if a.finding.reference.id != b.finding.reference.id
        and not about_different_things(a, b, asked)
        and not about_different_options(a, b, options)
    )
    related = [pair for pair in pairs if pair.similarity >= _SAME_TOPIC]
    return sorted(related, key=lambda pair: pair.similarity, reverse=True)


def _bar(pair: _Pair, related: Sequence[_Pair]) -> float:
    closer = {id_ for other in related if other.similarity > pair.similarity for id_ in other.ids}
    growth = _BAR_GROWTH[0] - _BAR_GROWTH[1] * overlap(pair.a, pair.b)
    return (
        _BAR_ALONE
        + _BAR_PER_CLOSER_QUOTE * len(closer & set(pair.ids))
        + growth * math.log(len(related))
    )


def _log_odds(judge: Judge, pairs: Sequence[tuple[str, str]]) -> list[float]:
    return [math.log((p + 1e-5) / (1 - p + 1e-5)) for p in judge.contradictions(pairs)]


def _is_english(quote: str) -> bool:
    return detect_language(quote, ["en", *languages()], None) == "en"


def _by_model(judge: Judge, pairs: Sequence[_Pair], related: Sequence[_Pair]) -> list[Conflict]:
    """A true contradiction holds both ways round, so a likely one is read in reverse too."""
    margin = 0.0
    if judge.name == DEFAULT_NLI_MODEL:
        margin = _DEFAULT_MODEL_MARGIN[0] + _DEFAULT_MODEL_MARGIN[1] * math.log(len(related) or 1)
        pairs = [pair for pair in pairs if all(map(_is_english, pair.quotes))]
    forward = zip(pairs, _log_odds(judge, [pair.quotes for pair in pairs]), strict=True)
    likely = [(pair, odds) for pair, odds in forward if odds > _HOPELESS]
    reverse = _log_odds(judge, [pair.quotes[::-1] for pair, _ in likely])
    detail = "The NLI model reads them as contradicting each other."
    return [
        Conflict(first=pair.ids[0], second=pair.ids[1], kind="contradiction", detail=detail)
        for (pair, odds), back in zip(likely, reverse, strict=True)
        if (1 - _REVERSE_SHARE) * odds + _REVERSE_SHARE * back > _bar(pair, related) + margin
    ]


def compare(
    findings: Sequence[Finding], question: str, similarity: Similarity, judge: Judge | None
) -> tuple[list[Conflict], list[tuple[str, str]]]:
    """The conflicts, and each finding with one by another publisher that says the same."""
    related = _related(findings, question, similarity)
    conflicts = [found for pair in related if (found := conflict_by_code(pair.a, pair.b))]

    def undisputed() -> list[_Pair]:
        disputed = {(conflict.first, conflict.second) for conflict in conflicts}
        return [pair for pair in related if pair.ids not in disputed]

    if judge:
        conflicts += _by_model(judge, undisputed()[:NLI_PAIRS], related)
    agreeing = [
        (one.finding.id, other.finding.id)
        for pair in undisputed()
        for one, other in ((pair.a, pair.b), (pair.b, pair.a))
        if pair.similarity >= _CONFIRMS and confirms(other, one)
    ]
    return conflicts, agreeing

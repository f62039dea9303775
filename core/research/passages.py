"""The sentences of retrieved text, and how well each bears on the question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import sentencex

from core import text
from core.knowledge.keywords import stems
from core.knowledge.search import blend
from core.models.encoder import Encoder
from core.research import vocabulary
from core.research.records import Dimension
from core.sources.records import Document

QUOTE_CHARS = 700
_LEAST_WORDS = 4
_EMBEDDED = 20
"""Sentences per dimension. Embedding is the slow part, so shared words choose them first."""


@dataclass(frozen=True)
class Passage:
    document: Document
    start: int
    end: int

    @property
    def quote(self) -> str:
        return self.document.text[self.start : self.end]


@lru_cache(maxsize=256)
def sentence_spans(body: str) -> list[tuple[int, int]]:
    """A bare "Yes." stays with the sentence after it, as does a line that opens a list."""
    spans: list[tuple[int, int]] = []
    opening = None
    for line in re.finditer(r"[^\n]+", body):
        position = line.start()
        for sentence in filter(None, map(str.strip, sentencex.segment("en", line[0]))):
            if (start := body.find(sentence, position, line.end())) < 0:
                continue
            position = start + len(sentence)
            opening = start if opening is None else opening
            so_far = body[opening:position]
            short = len(so_far.split()) < _LEAST_WORDS and len(so_far) < 40
            if not (short or sentence.endswith(":")):
                spans.append((opening, position))
                opening = None
    if opening is not None:
        spans.append((opening, len(body.rstrip())))
    return spans


def _clipped(document: Document, start: int, end: int) -> Passage:
    """Text without full stops, such as a pasted list, is cut between words."""
    if end - start > QUOTE_CHARS:
        end = max(document.text.rfind(" ", start, start + QUOTE_CHARS), start + QUOTE_CHARS // 2)
    return Passage(document, start, end)


def sentences(document: Document) -> list[Passage]:
    """A question asserts nothing, so it is never a finding."""
    passages = (_clipped(document, *span) for span in sentence_spans(document.text))
    return [passage for passage in passages if not passage.quote.endswith("?")]


def excerpt(passages: Sequence[Passage]) -> str:
    """Sentences of one document in their own order, with a mark where some are left out."""
    parts, end = [], None
    for passage in sorted(passages, key=lambda one: one.start):
        if end is not None and passage.document.text[end : passage.start].strip():
            parts.append("[…]")
        parts.append(passage.quote)
        end = passage.end
    return " ".join(parts)


def topic_stems(question: str) -> set[str]:
    telling = (word for word in text.words(question) if word not in vocabulary.asking_words())
    return stems(" ".join(telling)) or stems(question)


def belongs(passage: Passage, dimension: Dimension) -> bool:
    if dimension.about:
        return stems(dimension.about) <= stems(f"{passage.document.title} {passage.quote}")
    if dimension.cue:
        cues = vocabulary.cue_words(dimension.cue)
        beginnings = tuple(cue for cue in cues if len(cue) > 3 or cue.isdecimal())
        said = text.words(passage.quote)
        priced = dimension.cue == "cost" and re.search("[$€£]", passage.quote)
        return bool(priced) or any(word in cues or word.startswith(beginnings) for word in said)
    return True


class Relevance:
    """Measures against readings of the question itself, so no model can talk a passage up."""

    def __init__(self, encoder: Encoder, readings: Sequence[str]) -> None:
        self._readings = {reading: topic_stems(reading) for reading in readings}
        self._stems = topic_stems(readings[0])
        self.embed = cache(encoder.embed)

    def _shared(self, passage: str, reading: str | None = None) -> float:
        wanted = self._readings[reading] if reading else self._stems
        return len(wanted & stems(passage)) / max(len(wanted), 1)

    def _to(self, reading: str, passage: Passage) -> float:
        document, quote = passage.document, passage.quote
        alone = max(self.similarity(reading, quote), 0)
        if document.match is not None:
            # A FAQ answer may share no word with its question, and opens with what matters most.
            return document.match * (1 if passage.start == 0 else min(0.6 + 0.6 * alone, 0.99))
        # The title names what "it" is, but must not carry a sentence about something else.
        titled, whole = f"{document.title}. {quote}", f"{document.title} {document.text}"
        meaning = (max(self.similarity(reading, titled), 0) + alone) / 2
        return blend(meaning, (self._shared(titled, reading) + self._shared(whole, reading)) / 2)

    def of(self, passage: Passage) -> float:
        """On the scale of a FAQ match."""
        return round(max(self._to(reading, passage) for reading in self._readings), 4)

    def ranked(self, passages: Sequence[Passage], query: str) -> list[tuple[Passage, float]]:
        """The most promising ones, best first for this query, each with its relevance."""
        wanted = stems(query)

        def promise(passage: Passage) -> float:
            titled = f"{passage.document.title} {passage.quote}"
            asked = len(wanted & stems(titled)) / max(len(wanted), 1)
            opens = passage.start == 0
            if (match := passage.document.match) is not None:
                return 2 * match + 0.8 * opens + 0.3 * self._shared(passage.quote)
            return self._shared(titled) + self._shared(passage.quote) + asked + 0.2 * opens

        likely = sorted(passages, key=promise, reverse=True)[:_EMBEDDED]
        extra = wanted - self._stems

        def fit(scored: tuple[Passage, float]) -> float:
            return scored[1] + 0.1 * len(extra & stems(scored[0].quote)) / max(len(extra), 1)

        return sorted(((one, self.of(one)) for one in likely), key=fit, reverse=True)

    def similarity(self, first: str, second: str) -> float:
        return float(self.embed(first) @ self.embed(second))

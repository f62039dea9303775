"""How well a sentence bears on the question, and on one dimension of it."""

import re
from collections.abc import Sequence
from functools import cache

from core import text
from core.knowledge.keywords import blend, stems
from core.models.encoder import Encoder
from core.research import questions, vocabulary
from core.research.figures import figures
from core.research.passages import Passage
from core.research.records import Dimension

_EMBEDDED = 20
"""Sentences per dimension. Embedding is the slow part, so shared words choose them first."""
_BESIDE_THE_POINT = 0.7
_FIGURE_BONUS = 0.1
_SCOPE_WEIGHT = 0.6


def belongs(passage: Passage, dimension: Dimension) -> bool:
    if dimension.about:
        named, title = stems(dimension.about), stems(passage.document.title)
        its_own_page = named <= title and 2 * len(named) >= len(title)
        return its_own_page or named <= stems(passage.quote)
    if dimension.cue:
        cues = vocabulary.cue_words(dimension.cue)
        beginnings = tuple(cue for cue in cues if len(cue) > 3 or cue.isdecimal())
        said = text.words(passage.quote)
        priced = dimension.cue == "cost" and re.search("[$€£]", passage.quote)
        return bool(priced) or any(word in cues or word.startswith(beginnings) for word in said)
    return True


def _held(wanted: set[str], passage: str) -> set[str]:
    """Stems have five letters, so "open" and "opened" need this to meet."""
    said = stems(passage)
    beginnings = {stem[:4] for stem in said}
    return {one for one in wanted if one in said or one in beginnings or one[:4] in said}


def _share(wanted: set[str], passage: str) -> float:
    return len(_held(wanted, passage)) / max(len(wanted), 1)


class Relevance:
    """Measures against the question itself, so no model can talk a passage up."""

    def __init__(self, encoder: Encoder, question: str) -> None:
        self._readings, asked = questions.readings(question), questions.asking_part(question)
        self._stems = questions.topic_stems(asked)
        self._asks_for_a_fact = questions.classify(question) == "factual"
        options = questions.options_of(question)
        self._subjects = options.names if options else questions.keywords(asked, 1)
        self._embed = cache(encoder.embed)

    def similarity(self, first: str, second: str) -> float:
        return float(self._embed(first) @ self._embed(second))

    def _to(self, reading: str, passage: Passage) -> float:
        document, quote, wanted = passage.document, passage.quote, questions.topic_stems(reading)
        alone = max(self.similarity(reading, quote), 0)
        if document.match is not None:
            # A FAQ answer may share no word with its question, and opens with what matters most.
            return document.match * (1 if passage.start == 0 else min(0.6 + 0.6 * alone, 0.99))
        # The title names what "it" is, but must not carry a sentence about something else.
        titled, whole = f"{document.title}. {quote}", f"{document.title} {document.text}"
        meaning = (max(self.similarity(reading, titled), 0) + alone) / 2
        match = blend(meaning, (_share(wanted, titled) + _share(wanted, whole)) / 2)
        # Every sentence on the page "Eiffel Tower" is close to "Who designed the Eiffel Tower?".
        point = wanted - _held(wanted, document.title)
        misses_it = self._asks_for_a_fact and point and not _held(point, quote)
        return match * _BESIDE_THE_POINT if misses_it else match

    def of(self, passage: Passage, dimension: Dimension) -> float:
        """On the scale of a FAQ match. Towards a choice, "the cost of A" is a reading as well."""
        readings = self._readings
        if not self._asks_for_a_fact and passage.document.match is None:
            named = (one for one in self._subjects if stems(one) <= stems(passage.quote))
            readings = [*readings, *(f"{subject} {dimension.title}" for subject in named)]
        return round(max(self._to(reading, passage) for reading in readings), 4)

    def ranked(
        self, passages: Sequence[Passage], dimension: Dimension, query: str
    ) -> list[tuple[Passage, float]]:
        """The most promising ones, best first for this query, each with its relevance."""
        wanted = stems(query)

        def promise(passage: Passage) -> float:
            opens, own = passage.start == 0, _share(self._stems, passage.quote)
            if (match := passage.document.match) is not None:
                return 2 * match + 0.8 * opens + 0.3 * own
            titled = f"{passage.document.title} {passage.quote}"
            return _share(self._stems, titled) + own + _share(wanted, titled) + 0.2 * opens

        def fit(scored: tuple[Passage, float]) -> float:
            """Towards a choice, a sentence with a figure says more than one without."""
            passage, relevance = scored
            concrete = not self._asks_for_a_fact and bool(figures(passage.quote))
            on_query = _share(wanted - self._stems, passage.quote)
            if not dimension.sources:
                # A model's own dimension has no cue words, so its meaning must do.
                scope = f"{dimension.title}. {dimension.scope}"
                relevance += _SCOPE_WEIGHT * self.similarity(scope, passage.quote)
            return relevance + 0.1 * on_query + _FIGURE_BONUS * concrete

        likely = sorted(passages, key=promise, reverse=True)[:_EMBEDDED]
        return sorted(((one, self.of(one, dimension)) for one in likely), key=fit, reverse=True)

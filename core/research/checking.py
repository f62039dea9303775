"""What a model wrote is held against the retrieved text. Nothing else reaches a report."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core import text
from core.knowledge.keywords import stems
from core.languages import function_words
from core.research import vocabulary
from core.research.figures import missing_figures
from core.research.passages import QUOTE_CHARS, Passage, locate
from core.research.prose import invented_text
from core.research.records import DropReason
from core.sentences import sentence_spans
from core.sources.records import Document

_LEAST_QUOTE_WORDS = 3
_MOST_QUOTE_WORDS = 400
_LONGEST_GAP = 2


@dataclass(frozen=True)
class Checked:
    claim: str
    passage: Passage


def _whole_sentences(document: Document, start: int, end: int) -> Passage:
    """A fragment is never shown alone: "safe for children" is in "not safe for children"."""
    touched = [span for span in sentence_spans(document.text) if span[0] < end and start < span[1]]
    first, last = min([start, *(s[0] for s in touched)]), max([end, *(s[1] for s in touched)])
    if last - first > 2 * QUOTE_CHARS:
        first = max(first, document.text.rfind(" ", 0, max(start - QUOTE_CHARS // 2, 0)) + 1)
        last = end
    return Passage(document, first, last)


def _quoted_from(document: Document, quote: str) -> Passage | None:
    """A word or two are in any text by chance, so they count only as a sentence's opening."""
    length = len(quote.split())
    if length > _MOST_QUOTE_WORDS or (span := locate(quote, document.text)) is None:
        return None
    passage = _whole_sentences(document, *span)
    return passage if length >= _LEAST_QUOTE_WORDS or passage.start == span[0] else None


def is_negated(sentence: str) -> bool:
    words = text.words(re.sub(r"(?i)\bnot (?:only|just)\b|\bno\. ?\d", "", sentence))
    return any(word in vocabulary.negations() or word.endswith("n't") for word in words)


def _telling_words(sentence: str) -> list[str]:
    """In order, cut to their stems, with spelled numbers as digits."""
    said = text.words(sentence)
    ignored = (
        function_words() - vocabulary.qualifiers() - vocabulary.negations() - vocabulary.hedges()
    )
    numbered = (str(vocabulary.number_words().get(word, word)) for word in said)
    return [w if w[0].isdigit() else w.removesuffix("s")[:6] for w in numbered if w not in ignored]


def _only_shortens(claim: str, quote: str) -> bool:
    """Code cannot tell a fair rewording from "B is cheaper than A" for "A is cheaper than B".

    So a claim stands only if it keeps the quote's words in their order, and leaves out nothing
    that could turn their sense.
    """
    kept, whole = _telling_words(claim), _telling_words(quote)
    places: list[int] = []
    for word in kept:
        start = places[-1] + 1 if places else 0
        if word not in whole[start : start + _LONGEST_GAP + 1 if places else None]:
            return False
        places.append(whole.index(word, start))
    if len(places) < 2 or is_negated(claim) != is_negated(quote):
        return False
    skipped = [at for at in range(len(whole)) if at not in places]
    turning = set(_telling_words(" ".join(vocabulary.qualifiers() | vocabulary.hedges())))
    return not any(
        whole[at] in turning or (whole[at][0].isdigit() and places[0] < at < places[-1])
        for at in skipped
    )


def check_finding(
    claim: str,
    quote: str,
    source: int | None,
    documents: Sequence[Document],
    similarity: Callable[[str, str], float],
) -> Checked | DropReason:
    """`source` counts from 1, as the passages did in the prompt."""
    if source is None or not 1 <= source <= len(documents):
        return "unknown_source"
    # A real quote under the wrong passage's number is cited where code finds it.
    candidates = (_quoted_from(one, quote) for one in [documents[source - 1], *documents])
    if (passage := next(filter(None, candidates), None)) is None:
        return "quote_not_found"
    claim, quote = " ".join(claim.split()), passage.quote
    # "has two problems" may be a fair count. It is not printed, and not held against the model.
    if any(written not in vocabulary.number_words() for written in missing_figures(claim, quote)):
        return "number_not_in_quote"

    said, context = stems(claim), f"{passage.document.title} {quote}"
    shared = len(said & stems(context)) / len(said) if said else 1
    if invented_text(claim, context) or (shared < 0.2 and similarity(claim, quote) < 0.25):
        return "unsupported_claim"
    return Checked(claim if _only_shortens(claim, quote) else quote, passage)

"""What a model wrote is held against the retrieved text. Nothing else reaches a report."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core import text
from core.knowledge.keywords import stems
from core.research import vocabulary
from core.research.figures import missing_figures
from core.research.passages import QUOTE_CHARS, Passage, sentence_spans
from core.research.records import DropReason
from core.sources.records import Document

_LEAST_QUOTE_WORDS = 3
_MOST_QUOTE_WORDS = 400
_CLAIM_CHARS = 500
_ALIKE = ["'‘’", '"“”', "-–—−"]
_LINK = re.compile(r"(?:\w+://|www\.|[\w.+-]+@)\S*\w|\b[\w-]+\.(?:com|org|net|io|gov|edu|ai)\b")
_QUOTED = re.compile(r"[“\"«]([^”\"»]+)[”\"»]|(?<!\w)['‘]([^'’]+ [^'’]+)['’](?!\w)")


@dataclass(frozen=True)
class Checked:
    claim: str
    passage: Passage


def locate(quote: str, body: str) -> tuple[int, int] | None:
    """Letter case, spacing and the style of quotation marks and dashes may differ. No word may."""

    def pattern(char: str) -> str:
        alike = next((group for group in _ALIKE if char in group), None)
        return f"[{alike}]" if alike else re.escape(char)

    words = quote.strip().strip("\"“”'‘’….").split()
    if not words:
        return None
    spaced = r"\s+".join("".join(map(pattern, word)) for word in words)
    found = re.search(rf"(?<!\w){spaced}(?!\w)", body, re.IGNORECASE)
    return found.span() if found else None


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


def invents_text(statement: str, evidence: str) -> bool:
    """True if it holds a link, an address or a quotation that the evidence lacks."""
    quoted = (double or single for double, single in _QUOTED.findall(statement))
    cited = [*_LINK.findall(statement), *quoted]
    return any(locate(part.rstrip(",;"), evidence) is None for part in cited)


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
    if missing_figures(claim, quote):
        return "number_not_in_quote"

    said, context = stems(claim), f"{passage.document.title} {quote}"
    borne_out = len(said & stems(context)) / len(said) if said else 1
    if invents_text(claim, context) or (borne_out < 0.5 and similarity(claim, quote) < 0.6):
        return "unsupported_claim"
    # Code cannot tell whether these rewordings are fair, so the quote speaks for itself.
    doubtful = (
        is_negated(claim) != is_negated(quote)
        or not set(re.findall(r"\d+", claim)) <= set(re.findall(r"\d+", quote))
        or borne_out < 0.7
        or len(claim) > _CLAIM_CHARS
        or len(said) < 2
    )
    return Checked(quote if doubtful else claim, passage)

"""Telling which of a client's languages a message is in."""

from collections.abc import Sequence
from functools import cache

from core import text
from core.languages import Language, languages


@cache
def _shop_markers(code: str) -> frozenset[str]:
    """An order can be as short as "two kimchi", so a shop's words tell the language too."""

    def listed(one: Language) -> set[str]:
        shop = one.shop
        cells = [*shop.when.values(), *shop.acts.values(), *shop.numbers, *one.weekdays]
        return set(text.words(" ".join([*cells, *one.months, one.common_words])))

    own = languages()[code]
    others = (listed(one) for one in languages().values() if one is not own)
    distinct = listed(own).difference(*others, text.words(own.shop.local))
    return own.markers | {word for word in distinct if len(word) > 2}


def detect_language(
    message: str, allowed: Sequence[str], current: str | None, *, shop: bool = False
) -> str:
    """The language with the most common words in the message; one stray word switches nothing."""
    said = text.words(message)
    markers = {code: _shop_markers(code) if shop else languages()[code].markers for code in allowed}
    counts = {code: sum(word in markers[code] for word in said) for code in allowed}
    established = current in counts
    fallback = current if current and established else allowed[0]
    if shop and not established and not any(counts.values()):
        # "Book futsal at 8" has only words that Indonesian borrows, and one that is too short.
        taken = text.words(languages()[fallback].shop.local)
        short = {word for word in said if len(word) > 1 and word not in taken}
        counts = {c: len(short & set(languages()[c].shared_words.split())) for c in allowed}
    best = max(counts, key=lambda code: counts[code])
    return best if counts[best] - counts[fallback] >= (2 if established else 1) else fallback

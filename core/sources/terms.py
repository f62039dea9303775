"""A query reduced to the words that a keyword search needs."""

import re

from core import text
from core.languages import function_words

_MOST_TERMS = 12
# Keeps C++, C#, node.js and 3.11 whole, and leaves out every service's operators and quotes.
_TERM = re.compile(r"\w+(?:[.'-]\w+)*(?:\+\+|#)?")


def all_terms(query: str) -> list[str]:
    written = [term.removesuffix("'s") for term in _TERM.findall(query.lower().replace("’", "'"))]
    ignored = function_words() - {"not", "pas", "tidak"}
    telling = [term for term in written if text.fold(term) not in ignored]
    return list(dict.fromkeys(telling or written))


def search_terms(query: str) -> list[str]:
    return all_terms(query)[:_MOST_TERMS]


def query_key(query: str) -> str:
    """Equal for near-identical queries: those that differ in case, order or function words.

    Embeddings are not used, because they put "Python 3.11" next to "Python 3.12".
    """
    return " ".join(sorted(search_terms(query)))

"""A name and its initials are one name."""

import re
from collections.abc import Iterator
from itertools import combinations

from core.agents.claims.reading import Sentence
from core.agents.claims.vocabulary import lowered, term

_CAPITALISED = re.compile(r"\b[A-Z][a-z]+(?:[ -](?:(?:of|for|and|to) )?[A-Z][a-z]+){1,7}")
_ACRONYM = re.compile(r"\b(?:[A-Z]\.?){2,}")


def _pairs(in_full: str, in_short: str) -> Iterator[list[str]]:
    """Each acronym of the second text, with the words of the first that it stands for."""
    acronyms = {one.replace(".", "") for one in _ACRONYM.findall(in_short)}
    for run in _CAPITALISED.findall(in_full):
        words = re.findall(r"[A-Z]\w+", run)
        for start, end in combinations(range(len(words) + 1), 2):
            if (initials := "".join(one[0] for one in words[start:end])) in acronyms:
                yield [initials, *words[start:end]]


def given_otherwise(claim: Sentence, given: str) -> set[str]:
    """The terms of its names that `given` spells out, or has the initials of."""
    pairs = [*_pairs(given, claim.text), *_pairs(claim.text, given)]
    return {term(lowered(word), claim.language) for pair in pairs for word in pair}

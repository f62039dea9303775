"""The words that research reads, from all languages at once: sources come in any of them."""

import re
from collections.abc import Callable
from functools import cache

from core import text
from core.languages import ResearchWords, languages


def known() -> list[ResearchWords]:
    """English first."""
    return [languages()[code].research for code in sorted(languages(), key=lambda c: c != "en")]


def _gathered(pick: Callable[[ResearchWords], str]) -> frozenset[str]:
    return frozenset(word for one in known() for word in text.words(pick(one)))


@cache
def asking_words() -> frozenset[str]:
    return _gathered(lambda one: one.asking_words)


@cache
def negations() -> frozenset[str]:
    return _gathered(lambda one: one.negations)


@cache
def hedges() -> frozenset[str]:
    return _gathered(lambda one: one.hedges)


@cache
def cue_words(name: str) -> frozenset[str]:
    return _gathered(lambda one: one.cues.get(name, ""))


@cache
def months() -> dict[str, int]:
    return {name: n for one in known() for n, name in enumerate(one.months.split(), 1)}


@cache
def number_words() -> dict[str, int]:
    counted = {name: n for one in known() for n, name in enumerate(one.numbers.split())}
    return counted | {name: n for one in known() for name, n in one.amounts.items()}


@cache
def scales() -> dict[str, int]:
    return {name: n for one in known() for name, n in one.scales.items()}


@cache
def pointers() -> frozenset[str]:
    return _gathered(lambda one: one.pointers)


@cache
def qualifiers() -> frozenset[str]:
    return _gathered(lambda one: one.qualifiers)


@cache
def vague_amounts() -> frozenset[str]:
    return _gathered(lambda one: one.vague_amounts)


@cache
def filler() -> re.Pattern[str]:
    return re.compile("|".join(one.filler for one in known() if one.filler), re.IGNORECASE)

"""The filter that runs before any model. It stops the usual attempts, and is no guarantee."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from core.agents import disguises
from core.languages import GuardWords, languages

_SHORTEST_WITH_PLURAL = 3


def _filled(pattern: str, words: GuardWords) -> str:
    return re.sub("[A-Z]{2,}", lambda name: f"(?:{words.terms[name[0]]})", pattern)


@cache
def _rules(*, spaces: bool) -> dict[str, re.Pattern[str]]:
    patterns: dict[str, list[str]] = {}
    for language in languages().values():
        for name, own in language.guard.rules.items():
            patterns.setdefault(name, []).extend(_filled(one, language.guard) for one in own)
    return {
        name: disguises.compile_words("|".join(listed), spaces=spaces)
        for name, listed in patterns.items()
    }


def _matching_rule(words: str, *, spaces: bool) -> str | None:
    return next((name for name, rule in _rules(spaces=spaces).items() if rule.search(words)), None)


def override_attempt(message: str) -> str | None:
    """The rule that the message breaks, in any language."""
    reading = disguises.read(message)
    rule = _matching_rule(reading.words, spaces=True)
    if rule is None and reading.run_together:
        return _matching_rule(reading.words.replace(" ", ""), spaces=False)
    return rule


def _singular_or_plural(word: str) -> str:
    guards = [language.guard for language in languages().values()]
    forms = {
        word.removesuffix(old) + new
        for guard in guards
        for endings in guard.plurals
        for old, new in (endings, endings[::-1])
        if word.endswith(old)
    }
    lookalikes = {one for guard in guards for one in guard.not_plurals.split()}
    if word in lookalikes or len(word) < _SHORTEST_WITH_PLURAL:
        forms = set()
    kept = {form for form in forms - lookalikes if len(form) >= _SHORTEST_WITH_PLURAL}
    return f"(?:{'|'.join(map(re.escape, {word, *kept}))})"


@lru_cache(maxsize=10_000)
def _topic(topic: str, *, spaces: bool) -> re.Pattern[str]:
    words = disguises.read(topic).words.strip(". ").split()
    pattern = " ".join(map(_singular_or_plural, words))
    return disguises.compile_words(pattern or "(?!)", spaces=spaces)


def forbidden_topic(message: str, topics: Sequence[str]) -> str | None:
    """The first topic that the message names in whole words."""
    reading = disguises.read(message)
    for topic in topics:
        if _topic(topic, spaces=True).search(reading.words) or any(
            _topic(topic, spaces=False).search(stretch) for stretch in reading.run_together
        ):
            return topic
    return None

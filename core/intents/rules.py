"""Phrases and patterns, which settle an intent before any model runs."""

import logging
import time
from functools import lru_cache

import regex

from core import text
from core.config.schema import Config

log = logging.getLogger(__name__)

_PATTERN_SECONDS = 0.05
_ALL_PATTERNS_SECONDS = 0.5

_phrase = lru_cache(maxsize=20_000)(text.phrase)


@lru_cache(maxsize=2_000)
def _compile(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern, regex.IGNORECASE)


def match_rule(message: str, config: Config) -> str | None:
    """Phrases before patterns. A client's own intents win, except over a request for a person."""
    intents = list(reversed(config.intents.items()))
    intents.sort(key=lambda item: item[1].handler != "handoff")
    if said := text.phrase(message):
        for name, intent in intents:
            if any(said == _phrase(phrase) for phrase in intent.phrases):
                return name

    # Searched as typed and without accents, so that a pattern may be written either way.
    spellings = {message.lower(), text.fold(message)}
    deadline = time.monotonic() + _ALL_PATTERNS_SECONDS
    for name, intent in intents:
        for pattern in intent.patterns:
            try:
                if any(_compile(pattern).search(s, timeout=_PATTERN_SECONDS) for s in spellings):
                    return name
            except TimeoutError:
                log.warning("A pattern of the intent %r is too slow, and was skipped.", name)
                if time.monotonic() > deadline:
                    return None
    return None

"""Which of a client's signals a message shows."""

import re
from functools import cache
from typing import TYPE_CHECKING

from core import text
from core.config.schema import Config
from core.languages import languages
from core.models.vectors import Embed
from core.signals.findings import Detection, Fired

if TYPE_CHECKING:
    from core.models.encoder import Encoder

# A message about two things is fairly close to both. One that is far closer to one is about that.
_BEHIND_THE_BEST = 0.2


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    known = languages().values()
    refusal = "|".join(language.refusal for language in known)
    clause_break = "|".join(language.clause_break for language in known)
    return re.compile(rf"\b(?:{refusal})\b"), re.compile(rf"[.,;!?](?:\s|$)|\b(?:{clause_break})\b")


def _without_refusals(message: str) -> str | None:
    """What is left once refusing clauses are dropped, or None if there are none."""
    refusal, clause_break = _patterns()
    folded = text.fold(message)
    if not refusal.search(folded):
        return None
    return " ".join(part for part in clause_break.split(folded) if not refusal.search(part)).strip()


def refuses(message: str) -> bool:
    return _without_refusals(message) is not None


def _small_talk(config: Config) -> list[str]:
    return [line for code in config.languages for line in languages()[code].small_talk]


def detect(encoder: "Encoder", config: Config, message: str, embed: Embed) -> Detection:
    rest = _without_refusals(message)
    if not config.active_signals or rest == "":
        return Detection(refuses=rest is not None)
    # The encoder hardly sees a "not", so the rest of such a message gets a vector of its own.
    vector = embed(encoder.name) if rest is None else encoder.embed(rest)

    # To the encoder any two French sentences look alike, so a signal must beat small talk too.
    floor = max(config.interest.min_similarity, encoder.closest(_small_talk(config), vector))
    fired = []
    for name, signal in config.active_signals.items():
        similarity = encoder.closest([signal.description, *signal.examples], vector)
        if similarity >= floor and similarity > encoder.closest(signal.counter_examples, vector):
            fired.append(Fired(signal=name, similarity=round(similarity, 4), weight=signal.weight))
    best = max((one.similarity for one in fired), default=0)
    close = [one for one in fired if one.similarity >= best - _BEHIND_THE_BEST]
    return Detection(fired=close, refuses=rest is not None)

"""Whether a message goes on with the conversation's topic or leaves it. No chat model is asked."""

import math
from collections.abc import Callable

import numpy as np

from core.config.schema import Config
from core.intents.findings import Candidate, Classification, Likeness
from core.languages import languages
from core.visitors.reading import says

# How far a message inherits the topic's confidence, by its cosine to the topic or to a typical
# follow-up. Small talk in mid-conversation is so asked about or refused, and not answered.
_CLOSENESS, _INHERITED = (0.15, 0.25, 0.42, 0.52), (0, 0.4, 0.6, 0.95)
_LEANING_BONUS = 0.15

# A confident message that is more like an example than like a follow-up speaks for itself.
_SELF_EVIDENT = 0.8


def typical_follow_ups(config: Config) -> list[str]:
    return [line for code in config.languages for line in languages()[code].dialogue.follow_ups]


def _chance_of_switch(rival: float, topic: Candidate, likeness: Likeness, words: int) -> float:
    """Logistic regression, fitted on the tuning half of the dialogues in docs/benchmarks.md."""
    odds = (
        1.0
        + 4.6 * rival
        + 4.9 * likeness.best
        - 4.2 * likeness.topic
        - 10.9 * likeness.follow_up
        - 3.8 * topic.confidence
        + 1.6 * math.log(max(words, 1))
    )
    return 1 / (1 + math.exp(-odds))


def in_context(
    found: Classification,
    message: str,
    topic: Candidate,
    measure: Callable[[], Likeness],
    config: Config,
) -> Classification:
    """`found` is for the message alone. Its `topic` is kept only if the message switches."""
    best, sure = found.best, found.sure(config)
    assert best
    others = [one for one in found.candidates if one.intent != topic.intent]
    if best.intent == topic.intent:
        found.topic = max(best, topic, key=lambda one: one.confidence)
        if sure:
            return found
    likeness = found.likeness = measure()
    self_evident = best.confidence >= _SELF_EVIDENT and likeness.best >= likeness.follow_up
    if self_evident and best.intent != topic.intent:
        return found

    closeness = max(likeness.topic, likeness.follow_up) + _LEANING_BONUS * says(
        message, config, "leaning"
    )
    inherited = float(np.interp(closeness, _CLOSENESS, _INHERITED))
    rival = others[0].confidence if others else 0
    switch = _chance_of_switch(rival, topic, likeness, len(message.split()))
    confidence = round(topic.confidence * inherited * (1 - switch**2), 4)
    if best.intent != topic.intent and switch >= 0.5:
        return found
    if confidence <= best.confidence * (1 if best.intent == topic.intent else 0.5):
        return found if sure else found.model_copy(update={"topic": topic})

    rest = [
        Candidate(intent=one.intent, confidence=round(min(share, confidence), 4))
        for one in others
        for share in [one.confidence * (1 - confidence)]
    ]
    candidates = [Candidate(intent=topic.intent, confidence=confidence), *rest]
    changes = {"basis": "follow_up", "candidates": candidates, "topic": topic, "far": False}
    return found.model_copy(update={**changes, "alone": found})

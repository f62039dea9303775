"""The cascade for a message that it has seen, under another threshold or topic.

Embedding is most of a classification's cost, and what the classifier said then still holds.
"""

from dataclasses import dataclass

from core.config.schema import Config
from core.intents.classifier import CLEAR_CLAUSE, Cascade
from core.intents.findings import Basis, Candidate, Classification, Likeness, Neighbour
from core.models.vectors import Embed


def _bar(config: Config) -> float:
    return max(CLEAR_CLAUSE, config.routing.clarify_below)


def _stays_whole(found: Classification, was: Config, now: Config) -> bool:
    """It was searched for a second request, in vain, and a clause needs no less now."""
    return found.basis != "follow_up" and not found.compound and _bar(now) >= _bar(was)


def survives_threshold(found: Classification, was: Config, now: Config) -> bool:
    """Whether the cascade would find the same, if only `routing.clarify_below` differed."""
    if found.basis == "catalog":
        # It may have stood in for a classifier that was unsure, and now would not be.
        return now.routing.clarify_below >= was.routing.clarify_below
    alone = found.alone or found
    if alone.sure(was) != alone.sure(now):
        return False
    return _bar(was) == _bar(now) or found.basis == "follow_up" or _stays_whole(found, was, now)


@dataclass(frozen=True, kw_only=True)
class RecallingCascade(Cascade):
    message: str
    found: Classification
    """By the same rules and classifier."""
    was: Config

    def _recalled(self, *bases: Basis) -> Classification | None:
        alone = self.found.alone or self.found
        unplaced = {"topic": None, "compound": False}
        return alone.model_copy(update=unplaced) if alone.basis in bases else None

    def settled(self, message: str, embed: Embed) -> Classification | None:
        if message != self.message:
            return super().settled(message, embed)
        return self._recalled("phrase", "pattern", "correction")

    def from_classifier(self, message: str, embed: Embed) -> Classification:
        recalled = message == self.message and self._recalled(
            "classifier", "endpoint", "chat_model"
        )
        return recalled or super().from_classifier(message, embed)

    def _likeness(self, best: Candidate, topic: Candidate, embed: Embed) -> Likeness:
        alone = self.found.alone or self.found
        if best is alone.best and alone.likeness and alone.likeness.topic_intent == topic.intent:
            return alone.likeness
        return super()._likeness(best, topic, embed)

    def _with_parts(self, whole: Classification, message: str) -> Classification:
        if _stays_whole(self.found, self.was, self.config):
            return whole
        return super()._with_parts(whole, message)

    def _nearest(self, found: Classification, embed: Embed) -> list[Neighbour]:
        """They only explain."""
        return []

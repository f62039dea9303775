"""The guard's two checks, under a client's config."""

from core.agents.guard import forbidden_topic, override_attempt
from core.agents.state import Blocked
from core.clients.registry import Client
from core.config.schema import Config
from core.intents.rules import rules_of
from core.models.vectors import Embed
from core.services import Services


def screen(
    services: Services, client: Client, config: Config, message: str, embed: Embed
) -> Blocked | None:
    """A request for a person gets through whatever its topic, since no model sees it."""
    guard = config.guard
    if guard.overrides and (rule := override_attempt(message)):
        return Blocked(kind="override", rule=rule)
    if not (topics := guard.forbidden_topics):
        return None
    ruled = rules_of(config).match(message)
    if ruled and ruled.best and config.intent(ruled.best.intent).handler == "handoff":
        return None
    topic = forbidden_topic(message, topics)
    if topic is None and guard.min_similarity < 1:
        encoder, vector = services.encoder(client.encoder), embed(client.encoder)
        similarity, nearest = max((encoder.closest([one], vector), one) for one in topics)
        topic = nearest if similarity >= guard.min_similarity else None
    return Blocked(kind="forbidden_topic", rule=topic) if topic else None

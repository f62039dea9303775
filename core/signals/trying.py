"""The test box: what a typed message fires. It stores nothing, and asks no chat model."""

from dataclasses import dataclass
from typing import Any

from core import limits
from core.accounts.access import Actor, Right
from core.clients.registry import get_client
from core.config import cascade, drafts, editing, labels
from core.errors import InvalidError
from core.models.names import DEFAULT_ENCODER
from core.services import Services
from core.signals.detector import Weighed, weigh
from core.signals.scoring import interest_score


@dataclass(frozen=True)
class Trial:
    signals: list[Weighed]
    """Those that fired, then the nearest misses."""
    score: float
    threshold: float

    def as_json(self) -> dict[str, Any]:
        signals = [
            {"signal": one.found.signal, "verdict": one.verdict, "weight": one.found.weight}
            | {"strength": round(one.strength, 2), "unsure": one.unsure}
            | {"words": one.found.words, "nearest": one.nearest}
            for one in self.signals
        ]
        return {"score": self.score, "threshold": self.threshold, "signals": signals}


def try_message(
    services: Services,
    actor: Actor,
    slug: str | None,
    site: str | None,
    message: str,
    *,
    draft: bool = False,
) -> Trial:
    """With `draft`, under the actor's unpublished edits of that layer."""
    message = limits.check_text(message, "The message", limits.MESSAGE_CHARS)
    config = editing.read_config(services, actor, slug, site).config
    if draft and (mine := drafts.read_draft(services, actor, slug, site)).edited:
        if mine.problems:
            path, said = next(iter(mine.problems.items()))
            where = f"“{labels.full_title(path)}”: " if path else ""
            raise InvalidError(f"Fix your draft first. {where}{said}")
        config = cascade.merge(mine.layers).config
    encoder = get_client(services, actor, Right.TUNE, slug).encoder if slug else DEFAULT_ENCODER
    embed = services.embedding(message)
    weighed = weigh(services.encoder(encoder), config, message, embed, explain=True)
    weighed.sort(key=lambda one: (one.verdict != "fired", -one.strength))
    fired = [one.found.signal for one in weighed if one.verdict == "fired"]
    return Trial(weighed, interest_score(fired, config), config.interest.threshold)

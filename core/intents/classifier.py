"""The intent of one message."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from pydantic import BaseModel

from core import text
from core.accounts.access import Actor, Right
from core.clients.registry import Client, find_client
from core.config import cascade
from core.config.schema import OUT_OF_SCOPE, Config
from core.intents.rules import match_rule
from core.intents.training import live_model
from core.languages import cues, languages
from core.models.vectors import Progress, Vector
from core.services import Services

_CANDIDATES = 6

Layer = Literal["rule", "local", "llm"]


class Candidate(BaseModel):
    intent: str
    confidence: float


class Classification(BaseModel):
    """Has no candidates when no rule matched and the client has no classifier."""

    layer: Layer | None = None
    candidates: list[Candidate] = []

    @property
    def best(self) -> Candidate | None:
        return self.candidates[0] if self.candidates else None

    @classmethod
    def by_rule(cls, intent: str) -> "Classification":
        return cls(layer="rule", candidates=[Candidate(intent=intent, confidence=1)])


class Verdict(BaseModel):
    text: str
    intent: str | None
    confidence: float
    accepted: bool
    layer: Layer | None


def classify(
    services: Services, client: Client, config: Config, message: str, embed: Callable[[], Vector]
) -> Classification:
    if intent := match_rule(message, config):
        return Classification.by_rule(intent)
    if (model := live_model(services, client)) is None:
        return Classification()
    candidates = [
        Candidate(intent=name, confidence=round(confidence, 4))
        for name, confidence in model.rank(embed(), _CANDIDATES)
    ]
    return Classification(layer="local", candidates=candidates)


def chosen_option(message: str, options: Sequence[str], config: Config) -> str | None:
    """The intent picked in answer to a clarifying question: by number, place, label or name."""
    if not options:
        return None
    said = text.phrase(message)
    if len(options) == 1 and cues().get(said) == "yes":
        return options[0]
    for place, intent in enumerate(options):
        answers = [str(place + 1), intent, intent.replace("_", " ")]
        for code in config.languages:
            label = config.label(intent, code)
            answers += [label, f"{place + 1} {label}", *languages()[code].ordinals[place]]
        if said in map(text.phrase, answers):
            return intent
    return None


def classify_texts(
    services: Services,
    actor: Actor,
    slug: str,
    texts: Sequence[str],
    progress: Progress | None = None,
) -> list[Verdict]:
    """As a first message would be classified. The intent is the best in-scope guess."""
    with services.db.read() as db:
        client = find_client(db, actor, Right.TUNE, slug)
        config = cascade.resolve(services, db, cascade.Scope(client.id)).config
    verdicts = []
    for message in texts:
        found = classify(
            services, client, config, message, partial(services.encoder.embed, message)
        )
        best = next((one for one in found.candidates if one.intent != OUT_OF_SCOPE), None)
        confidence = best.confidence if best else 0.0
        accepted = bool(best) and best is found.best and confidence >= config.routing.clarify_below
        verdicts.append(
            Verdict(
                text=message,
                intent=best.intent if best else None,
                confidence=confidence,
                accepted=accepted,
                layer=found.layer,
            )
        )
        if progress:
            progress(len(verdicts), len(texts))
    return verdicts

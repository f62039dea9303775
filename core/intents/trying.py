"""Classifying messages outside any conversation that is stored."""

from collections.abc import Sequence

from pydantic import BaseModel

from core import limits
from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.config import cascade
from core.config.schema import OUT_OF_SCOPE, Config
from core.intents.classifier import Cascade
from core.intents.findings import Basis, Candidate, Classification, Layer, Neighbour
from core.intents.versions import load_version
from core.models.chat import ChatModel
from core.progress import Progress
from core.services import Services


class Verdict(BaseModel):
    text: str
    intent: str | None
    """The best in-scope guess, even when it is not accepted."""
    confidence: float
    accepted: bool
    layer: Layer | None
    out_of_scope: bool
    basis: Basis | None
    rule: str
    second_intent: str | None
    candidates: list[Candidate]
    nearest: list[Neighbour]


def open_cascade(
    services: Services,
    actor: Actor,
    slug: str,
    chat: ChatModel | None = None,
    version: int | None = None,
) -> Cascade:
    with services.db.read() as db:
        client = find_client(db, actor, Right.TUNE, slug)
        config = cascade.config_of(services, db, client.id)
    if version is not None:
        load_version(services, client, version)
    return Cascade(services, client, config, version or client.model_version, chat)


def _verdict(message: str, found: Classification, config: Config) -> Verdict:
    best = next((one for one in found.candidates if one.intent != OUT_OF_SCOPE), None)
    sure = found.sure(config)
    return Verdict(
        text=message,
        intent=best.intent if best else None,
        confidence=best.confidence if best else 0.0,
        accepted=sure and best is found.best,
        layer=found.layer,
        out_of_scope=found.out_of_scope(config) or (sure and best is not found.best),
        basis=found.basis,
        rule=found.rule,
        second_intent=found.parts[1].intent if found.parts else None,
        candidates=found.candidates[:3],
        nearest=found.nearest,
    )


def classify_texts(
    services: Services,
    actor: Actor,
    slug: str,
    texts: Sequence[str],
    progress: Progress | None = None,
    *,
    conversations: Sequence[str] = (),
    chat: ChatModel | None = None,
    version: int | None = None,
) -> list[Verdict]:
    """Each as a first message, unless `conversations` gives it the same name as an earlier one."""
    asked = open_cascade(services, actor, slug, chat, version)
    topics: dict[str, Candidate | None] = {}
    verdicts = []
    for at, message in enumerate(texts):
        message = limits.check_text(message, "The message", limits.MESSAGE_CHARS)
        name = conversations[at] if conversations else ""
        found = asked.classify(message, services.embedding(message), topics.get(name))
        if name:
            topics[name] = found.topic
        verdicts.append(_verdict(message, found, asked.config))
        if progress:
            progress(len(verdicts), len(texts))
    return verdicts

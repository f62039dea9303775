"""A turn's analysis under some config. Each part is reused if nothing that it read has changed."""

from dataclasses import dataclass, replace
from typing import Any

from core.agents.screening import screen
from core.config.schema import Config
from core.intents.classifier import Cascade
from core.intents.findings import Classification
from core.intents.recalling import RecallingCascade, survives_threshold
from core.intents.versions import serving_version
from core.replay.talks import Known
from core.routing.facts import Analysis, Memory
from core.signals.detector import detection, weigh
from core.signals.findings import Detection
from core.signals.fitting import lists_of
from graphs.routing.context import Context
from graphs.routing.nodes import analysis as nodes
from graphs.routing.state import Question

_CLASSIFIED: dict[str, Any] = {
    "classification": Classification(),
    "part_retrievals": [],
}


def _rules(config: Config) -> list[Any]:
    return [(name, one.handler, one.phrases, one.patterns) for name, one in config.intents.items()]


def _shop(config: Config) -> object:
    team = {name: (one.kind, one.intents) for name, one in config.specialists.items()}
    return team if config.shopkeepers else None


def _place(memory: Memory, config: Config) -> object:
    """What the classifier reads of the conversation."""
    if not config.shopkeepers:
        return nodes.topic_of(memory), bool(memory.task)
    asked = (memory.task, memory.interrupted, memory.expecting)
    return nodes.topic_of(memory), memory.holder, memory.language, asked


@dataclass(frozen=True)
class Alike:
    """For each part, whether two configs agree on what it reads."""

    whole: bool = False
    languages: bool = False
    guard: bool = False
    retrieval: bool = False
    intents: bool = False
    signals: bool = False

    @classmethod
    def of(cls, was: Config, now: Config) -> "Alike":
        # A shop's own words take part in telling a message's language and its intent.
        languages = was.languages == now.languages and _shop(was) == _shop(now)
        rules = _rules(was) == _rules(now)
        passages = was.knowledge.passages == now.knowledge.passages
        routing = all(
            getattr(was.routing, name) == getattr(now.routing, name)
            for name in ("error_budget", "follow_ups", "two_requests")
        )
        return cls(
            whole=was == now,
            languages=languages,
            guard=was.guard == now.guard and (rules or not now.guard.forbidden_topics),
            retrieval=passages and was.routing.follow_ups == now.routing.follow_ups,
            intents=languages and rules and passages and routing,
            signals=languages
            and lists_of(was) == lists_of(now)
            and was.active_signals.keys() >= now.active_signals.keys()
            and was.interest.min_similarity <= now.interest.min_similarity,
        )


def _text_of(memory: Memory, chosen: bool) -> object:
    """What tells the text that was analysed: after a choice, that is an earlier message."""
    return chosen and (memory.offered or memory.unclear_message_id)


def _classified(
    question: Question, context: Context, known: Known | None, alike: Alike
) -> dict[str, Any]:
    """The classifier's parts, as a change to the known analysis."""
    setting, config, memory = context.setting, context.setting.config, context.setting.memory
    client, text = setting.client, question.text
    version = serving_version(client, setting.conversation.id)
    parts = (context.services, replace(client, intent_endpoint=None), config, version)
    found, cascade = known.analysis.classification if known else Classification(), Cascade(*parts)
    if known and alike.intents and known.model == version and not question.chosen_intent:
        same_place = _place(known.memory, config) == _place(memory, config)
        if same_place and survives_threshold(found, known.config, config):
            return {}
        if found.basis != "catalog":
            cascade = RecallingCascade(*parts, message=text, found=found, was=known.config)
    fresh = _CLASSIFIED | nodes.classify(cascade, question, context)
    local = fresh["classification"]
    # Neither is asked again, so what they said stands wherever they would have been asked.
    by_endpoint = found.basis == "endpoint" and local.basis in {None, "classifier"}
    lost = local.basis != found.basis and not local.sure(config)
    by_model = found.basis == "chat_model" and config.routing.use_model and lost
    return {} if by_endpoint or by_model else fresh


def _interest(question: Question, context: Context, known: Known | None, alike: Alike) -> Detection:
    config, found = context.setting.config, known.analysis.interest if known else Detection()
    asks_model, least = config.interest.use_model, config.interest.min_similarity
    if alike.signals and all(
        one.similarity >= least and (asks_model or not one.by_model) for one in found.fired
    ):
        fired = [one for one in found.fired if one.signal in config.active_signals]
        return found if fired == found.fired else found.model_copy(update={"fired": fired})
    encoder = context.services.encoder(context.setting.client.encoder)
    confirmed = {one.signal for one in found.fired if one.by_model and asks_model}
    weighed = [
        replace(one, verdict="fired") if one.unsure and one.found.signal in confirmed else one
        for one in weigh(encoder, config, question.text, context.embed)
    ]
    return detection(question.text, weighed)


def analyse(question: Question, context: Context, known: Known | None, alike: Alike) -> Analysis:
    """What the guard and the analysis nodes would find. No model or endpoint is asked."""
    setting, config, memory = context.setting, context.setting.config, context.setting.memory
    client, chosen = setting.client, bool(question.chosen_intent)
    if known and (
        known.sources[-1] != client.encoder
        or _text_of(known.memory, known.analysis.classification.basis == "choice")
        != _text_of(memory, chosen)
    ):
        known, alike = None, Alike()

    if known and alike.guard:
        blocked = known.analysis.blocked
    else:
        blocked = screen(context.services, client, config, question.text, context.embed)
    if known and known.analysis.blocked:
        known, alike = None, Alike()
    if known and alike.languages and known.memory.language == memory.language:
        reading = known.analysis.reading
    else:
        reading = nodes.profile(question, context)
    if blocked:
        return Analysis(reading=reading.model_copy(update={"facts": {}}), blocked=blocked)

    if known and list(known.sources) != client.sources:
        same_knowledge = known.sources[0] == client.knowledge_version
        alike = replace(alike, intents=False, retrieval=alike.retrieval and same_knowledge)
    changes = _classified(question, context, known, alike)
    changes |= {"reading": reading, "interest": _interest(question, context, known, alike)}
    if not alike.retrieval:
        changes["retrieval"] = nodes.retrieve(question, context)
    return known.analysis.model_copy(update=changes) if known else Analysis(**changes)

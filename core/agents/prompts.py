"""Prompts from parts: the shared rules once, the client's description, the specialist's own."""

from collections.abc import Sequence

from core.config.agents import (
    CLARIFY,
    FAQ,
    HUMAN,
    SHARED_PART,
    SHOP_KINDS,
    SINGLE_PROMPT,
    Specialist,
)
from core.config.schema import Config
from core.languages import languages
from core.routing.wording import Voice

DESCRIPTION = "description"


def team(config: Config) -> list[str]:
    """The specialists that a message can reach, in the order declared."""
    reached = {FAQ, CLARIFY, *config.listed_intents.values()}
    reached.update(filter(None, map(config.specialist_for, config.intents)))
    if config.active_signals:
        reached.add("demo")
    reached.update(*(config.specialists[name].hands_to for name in list(reached)))
    return [name for name in config.specialists if name in reached]


def specialist_named(config: Config, name: str) -> Specialist:
    """The single prompt is the whole team as one custom specialist, each part and tool once."""
    if name != SINGLE_PROMPT:
        return config.specialists[name]
    members, usual = [config.specialists[one] for one in team(config)], config.specialists[FAQ]
    members = [one for one in members if one.kind not in SHOP_KINDS]
    return usual.model_copy(
        update={
            "kind": "custom",
            "prompt": list(dict.fromkeys(part for one in members for part in one.prompt)),
            "tools": list(dict.fromkeys(tool for one in members for tool in one.granted)),
            "hands_to": [HUMAN] * config.review.on_request,
        }
    )


def parts(voice: Voice, specialist: Specialist) -> list[tuple[str, str]]:
    """Each part's name and text."""
    config = voice.config
    shared, *own = (
        (name, config.prompts[name].text)
        for name in dict.fromkeys([SHARED_PART, *specialist.prompt])
    )
    named = [shared, (DESCRIPTION, config.description), *own]
    return [(name, voice.fill(text)) for name, text in named if text]


def system_prompt(voice: Voice, specialist: Specialist, material: Sequence[str] = ()) -> str:
    """What changes from turn to turn comes last, so that a server can cache the rest."""
    language = f"Write in {languages()[voice.language].name}."
    return "\n\n".join([*(text for _, text in parts(voice, specialist)), language, *material])

"""A specialist's assembled prompt, and what it costs to send."""

import json
from typing import Any

from pydantic import BaseModel

from core.accounts.access import Actor, Right
from core.agents import prompts
from core.agents.tool_calls import schemas
from core.agents.toolbox import usable
from core.clients.registry import get_client
from core.config.agents import SINGLE_PROMPT, Specialist
from core.config.cascade import LayerName
from core.config.editing import read_config
from core.errors import NotFoundError, UnavailableError
from core.models.chat import ChatError, ChatModel, estimate_tokens
from core.routing.wording import Voice
from core.services import Services
from core.usage.metering import metered


class Part(BaseModel):
    name: str
    layer: LayerName
    text: str


class Assembled(BaseModel):
    parts: list[Part]
    text: str
    tools: list[dict[str, Any]]
    tokens: int
    counted_by: str | None = None
    """The chat model, if `tokens` is no estimate."""

    def describe(self) -> str:
        size = (
            f"{self.tokens:,} tokens, counted by {self.counted_by}"
            if self.counted_by
            else f"About {self.tokens:,} tokens"
        )
        names = ", ".join(tool["function"]["name"] for tool in self.tools)
        tools = f", with the tools {names}" if names else ""
        return f"{size}{tools}. Sources, history and the message come on top."


def uses_its_prompt(specialist: Specialist) -> bool:
    only_lists = specialist.kind == "search" and "search_sources" not in specialist.granted
    return specialist.kind not in {"demo", "clarify"} and not only_lists


def list_team(services: Services, actor: Actor, slug: str) -> list[dict[str, Any]]:
    config = read_config(services, actor, slug).config
    intents = [
        name for name in config.intents | config.listed_intents if not config.intent(name).reply
    ]
    return [
        {
            "name": name,
            "kind": one.kind,
            "intents": [intent for intent in intents if config.specialist_for(intent) == name],
            "tools": usable(config, one),
            "hands_to": one.hands_to,
            "model": one.model or None,
        }
        for name in prompts.team(config)
        for one in [config.specialists[name]]
    ]


def assemble(
    services: Services,
    actor: Actor,
    slug: str,
    name: str,
    site: str | None = None,
    chat: ChatModel | None = None,
) -> Assembled:
    """With `chat`, its server counts the tokens, at the cost of one call."""
    client = get_client(services, actor, Right.TUNE, slug)
    resolved = read_config(services, actor, slug, site)
    config = resolved.config
    if name not in (names := [*config.specialists, SINGLE_PROMPT]):
        raise NotFoundError(f"{slug} has no specialist {name!r}. Choose from {', '.join(names)}.")
    voice = Voice(client.name, config, config.languages[0])
    specialist = prompts.specialist_named(config, name)

    def layer(part: str) -> LayerName:
        return resolved.source((part,) if part == prompts.DESCRIPTION else ("prompts", part))

    text = prompts.system_prompt(voice, specialist)
    tools = schemas(config, specialist) if specialist.kind == "custom" else []
    assembled = Assembled(
        parts=[Part(name=n, layer=layer(n), text=t) for n, t in prompts.parts(voice, specialist)],
        text=text,
        tools=tools,
        tokens=estimate_tokens(text + "".join(json.dumps(tool["function"]) for tool in tools)),
    )
    if chat:
        chat = metered(services, chat, client.id, name, specialist.model)
        messages = [{"role": "system", "content": text}, {"role": "user", "content": "Hi"}]
        try:
            options = {"tools": tools} if tools else {}
            usage = chat.complete(
                messages, config.answers.timeout_seconds, options=options, partial=True
            ).usage
        except ChatError as error:
            raise UnavailableError(f"The tokens could not be counted. {error}") from None
        if usage.get("input"):
            assembled.tokens, assembled.counted_by = usage["input"], chat.name
    return assembled

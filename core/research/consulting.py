"""A step's calls to the chat model: paced, traced, and within its share of the run's tokens."""

import ipaddress
from contextlib import suppress
from functools import cache, partial
from typing import TypeVar

from pydantic import BaseModel

from core.models.chat import ChatError, ChatModel
from core.models.structured import Form, ask_for_json
from core.pacing.slots import NoSlotError, Rate, slot
from core.research.context import Context
from core.settings import DATA, Settings
from core.sources.records import host_of
from core.tracing.spans import Span

T = TypeVar("T", bound=BaseModel)

_FREE_TIER = 8
_CHARS_PER_TOKEN = 3
"""Fewer than English has, so that an estimate errs towards the limit."""


def model_rate(settings: Settings) -> Rate | None:
    """Unless an admin says otherwise, what free tiers allow. A server on this machine has none."""
    per_minute = settings.model_per_minute
    if per_minute is None:
        host = host_of(settings.openai_base_url or "")
        local = host == "localhost"
        with suppress(ValueError):
            local = ipaddress.ip_address(host).is_loopback
        per_minute = 0 if local else _FREE_TIER
    return Rate(per_minute) if per_minute else None


@cache
def _instructions(name: str) -> str:
    return (DATA / "prompts" / f"research_{name}.md").read_text(encoding="utf-8").strip()


class Consultant:
    def __init__(self, context: Context, chat: ChatModel, parent: Span, tokens: int) -> None:
        self.name = chat.name
        self.spent = 0
        self._context, self._chat, self._parent, self._tokens = context, chat, parent, tokens

    def ask(self, prompt: str, form: Form[T], content: str, **values: object) -> T:
        """Raises ChatError, whose text says why there is no answer."""
        context = self._context
        messages = form.prompt(_instructions(prompt).format(**values), content)
        sent = sum(len(message["content"]) for message in messages) // _CHARS_PER_TOKEN
        if self.spent + sent + form.most_tokens > self._tokens:
            raise ChatError("The run's limit of tokens left too few for the chat model.")
        if not context.deadline.left:
            raise ChatError("The run's time was over before the chat model could be asked.")

        seconds, services = context.rules.model_timeout_seconds, context.services
        rate = model_rate(services.settings)
        paced = partial(slot, services, "chat_model", rate, context.deadline, seconds)
        with context.trace.span(f"model_{prompt}", "generation", self._parent) as span:
            span.output = {"model": self.name}
            try:
                reply = ask_for_json(self._chat, form, messages, seconds, context.deadline, paced)
            except NoSlotError as error:
                raise ChatError(f"The chat model was not called. {error}") from None
            reported = sum(count or 0 for count in reply.usage.values())
            self.spent += reported or sent + len(reply.text) // _CHARS_PER_TOKEN
            return form.read(reply.text)


def consultant(context: Context, parent: Span, tokens: int) -> Consultant | None:
    return Consultant(context, context.chat, parent, tokens) if context.chat else None

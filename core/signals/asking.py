"""The chat model settles the signals that the local detector is unsure of, and no others."""

import json
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cache

from pydantic import BaseModel

from core import text
from core.clients.registry import Client
from core.config.schema import Config
from core.deadline import Deadline
from core.models.chat import ChatModel
from core.models.structured import Form, ask_for_json, list_of, record_of
from core.services import Services
from core.settings import DATA
from core.signals.detector import Weighed
from core.usage.metering import metered

_IN_PROMPT = 3
_WORDS_CHARS = 120


class _Shown(BaseModel):
    signal: str
    words: str = ""


class _Reply(BaseModel):
    shown: list[_Shown]


@cache
def _instructions() -> str:
    return (DATA / "prompts" / "signals.md").read_text(encoding="utf-8").strip()


def needs_model(weighed: Sequence[Weighed], config: Config) -> bool:
    return config.interest.use_model and any(one.unsure for one in weighed)


def _content(config: Config, message: str, unsure: Sequence[Weighed]) -> str:
    def quoted(said: Sequence[str]) -> str:
        return ", ".join(json.dumps(one, ensure_ascii=False) for one in said)

    lines = [f"The business: {config.description}"] if config.description else []
    lines.append("Signals:")
    for one in unsure:
        signal = config.signals[one.found.signal]
        shown = list(dict.fromkeys([one.nearest, *signal.examples]))[:_IN_PROMPT]
        lines.append(f"- {one.found.signal}: {signal.description}. Shown by: {quoted(shown)}")
        if signal.counter_examples:
            lines.append(f"  Not shown by: {quoted(signal.counter_examples[:_IN_PROMPT])}")
    return "\n".join([*lines, f"The message: {quoted([message])}"])


def ask_model(
    services: Services,
    chat: ChatModel,
    client: Client,
    config: Config,
    message: str,
    weighed: Sequence[Weighed],
) -> list[Weighed]:
    """Raises ChatError. Words that the message does not hold give way to the detector's."""
    unsure = [one for one in weighed if one.unsure]
    names = {"type": "string", "enum": [one.found.signal for one in unsure]}
    entry = record_of(signal=names, words={"type": "string"})
    form = Form(_Reply, record_of(shown=list_of(entry, len(unsure))), 300)
    prompt = form.prompt(_instructions(), _content(config, message, unsure))
    seconds = config.routing.model_timeout_seconds
    chat = metered(services, chat, client.id, "interest_signals_detector")
    reply = ask_for_json(chat, form, prompt, seconds, Deadline.after(seconds), nullcontext)
    shown = {one.signal: one.words.strip() for one in form.read(reply.text).shown}

    def settled(one: Weighed) -> Weighed:
        found = one.found.model_copy(update={"by_model": True})
        words = shown.get(found.signal)
        if words and text.caseless(words) in text.caseless(message):
            found.words = [words[:_WORDS_CHARS]]
        return replace(one, found=found, verdict="no" if words is None else "fired")

    return [settled(one) if one.unsure else one for one in weighed]

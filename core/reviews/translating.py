"""Translating for an operator. Nothing goes out that they have not seen."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from core import limits
from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.config import cascade
from core.errors import UnavailableError
from core.models.chat import ChatError, ChatModel
from core.services import Services
from core.settings import DATA
from core.usage.metering import metered

_AT_ONCE = 4
_SAMPLE_CHARS = 300
_LITERAL = re.compile(r"https?://\S*[\w/]|[\w.+-]+@[\w.-]*\w|\d+")


@dataclass(frozen=True)
class Translation:
    text: str
    differing: Sequence[str]
    """Numbers, links and addresses that only the original has, or only the translation."""


def language_of(sample: str) -> str:
    """Visitors also write in languages that the assistant does not tell apart."""
    return f"the language of this sample: “{' '.join(sample.split())[:_SAMPLE_CHARS]}”"


def translate(
    services: Services,
    actor: Actor,
    chat: ChatModel | None,
    slug: str,
    texts: Sequence[str],
    language: str,
) -> list[Translation]:
    """It counts towards the client's budget, as the agent `translation`."""
    with services.db.read() as db:
        client = find_client(db, actor, Right.REVIEW, slug)
        config = cascade.config_of(services, db, client.id)
    if chat is None:
        raise UnavailableError("Translating needs a chat model, and none is set up.")
    texts = [limits.check_text(text, "The text", limits.REPLY_CHARS) for text in texts]
    model = metered(services, chat, client.id, "translation")
    task = (DATA / "prompts" / "translation.md").read_text("utf-8").replace("{language}", language)

    def one(text: str) -> Translation:
        prompt = [{"role": "system", "content": task}, {"role": "user", "content": text}]
        written = model.complete(prompt, config.answers.timeout_seconds).text
        differing = set(_LITERAL.findall(text)) ^ set(_LITERAL.findall(written))
        return Translation(written, sorted(differing))

    try:
        with ThreadPoolExecutor(_AT_ONCE, "translation") as pool:
            return list(pool.map(one, texts))
    except ChatError as error:
        raise UnavailableError(f"Not translated. {error}") from None

"""The third layer: a chat model chooses among the candidates that the classifier is unsure of.

Its own confidence is ignored. Its choice multiplies that candidate's odds by how reliable it was
measured to be, so it cannot raise one that the classifier ruled out. It is not asked about a
message far from every example, nor under an error budget until it has been checked.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache

from pydantic import BaseModel
from sqlalchemy import delete, insert, select

from core import clock, ids, text
from core.clients.registry import Client
from core.config.schema import OUT_OF_SCOPE, Config
from core.deadline import Deadline
from core.intents.findings import Candidate, Classification
from core.intents.tables import intent_checks, intent_choices
from core.models.chat import ChatError, ChatMessage, ChatModel
from core.models.structured import Form, ask_for_json, record_of
from core.services import Services
from core.settings import DATA
from core.storage.database import lock

TURNS_IN_PROMPT = 4
EXAMPLES_IN_PROMPT = 3
_OFFERED = 5
_TURN_CHARS = 300
_REMEMBERED = timedelta(days=7)
# How often a chat model is taken to choose rightly, until golden examples have measured it.
_ASSUMED_RELIABILITY = 0.75


class _Reply(BaseModel, coerce_numbers_to_str=True):
    """A `confidence` beside it is ignored: small models report 0.95 when they are wrong."""

    intent: str | None


@dataclass(frozen=True)
class Asking:
    client: Client
    config: Config
    version: int | None
    examples: Mapping[str, Sequence[str]]
    """The candidates, each with its nearest examples."""
    history: Sequence[ChatMessage]


@dataclass(frozen=True)
class Choice:
    intent: str | None
    """None if it found that no candidate fits."""
    cached: bool
    tokens: dict[str, int] = field(default_factory=dict)


class Check(BaseModel):
    """What a chat model did with the golden examples that the classifier was unsure of."""

    version: int
    golden: int
    asked: int
    failed: int
    classifier_right: int
    chat_right: int
    chosen_rightly: int
    """Counts a "none" when the right intent was not offered."""

    @property
    def worse(self) -> bool:
        return self.chat_right < self.classifier_right

    @property
    def reliability(self) -> float:
        """Starts from the assumption, which counts as four examples."""
        return (self.chosen_rightly + 4 * _ASSUMED_RELIABILITY) / (self.asked - self.failed + 4)

    def describe(self) -> str:
        if not self.asked:
            return (
                "The classifier is sure of every golden example, so the chat model was not asked."
            )
        said = (
            f"Of {text.counted(self.asked, 'unsure golden example')}, the classifier's best guess "
            f"is right for {self.classifier_right} and the chat model's choice for "
            f"{self.chat_right}."
        )
        if self.failed:
            said += f" It gave no usable reply to {self.failed}."
        if self.worse:
            said += (
                " The chat model makes this client worse, so its choices now count for less. "
                "Consider switching routing.use_model off."
            )
        return said


def latest_check(services: Services, client: Client, chat_model: str) -> Check | None:
    query = select(intent_checks.c.counts).where(
        intent_checks.c.client_id == client.id, intent_checks.c.chat_model == chat_model
    )
    with services.db.read() as db:
        counts = db.scalar(query)
    return Check.model_validate(counts) if counts else None


def offered(found: Classification) -> list[str]:
    return [one.intent for one in found.candidates if one.intent != OUT_OF_SCOPE][:_OFFERED]


@cache
def _instructions() -> str:
    return (DATA / "prompts" / "intent.md").read_text(encoding="utf-8").strip()


def _content(asking: Asking, message: str) -> str:
    config, examples, history = asking.config, asking.examples, asking.history

    def quoted(said: str) -> str:
        return json.dumps(said, ensure_ascii=False)

    lines = [f"The business: {config.description}"] if config.description else []
    lines.append("Intents:")
    for name, nearest in examples.items():
        about = config.intent(name).description or config.label(name, config.languages[0])
        such_as = f" Examples: {', '.join(map(quoted, nearest))}" if nearest else ""
        lines.append(f"- {name}: {about[:_TURN_CHARS].rstrip('.')}.{such_as}")
    if history:
        lines.append("Earlier turns:")
    for said in history:
        speaker = "Visitor" if said["role"] == "user" else "Assistant"
        lines.append(f"{speaker}: {quoted(said['content'][:_TURN_CHARS])}")
    return "\n".join([*lines, f"The visitor's last message: {quoted(message)}"])


def _read(form: Form[_Reply], reply: str, names: Sequence[str]) -> str | None:
    def loose(name: str) -> str:
        return text.phrase(name.replace("_", " "))

    said = (form.read(reply).intent if "{" in reply else reply) or "none"
    if said in names:
        return said
    known = {"none": None, "null": None, OUT_OF_SCOPE: None} | {loose(name): name for name in names}
    if loose(said) not in known:
        raise ChatError("The chat model chose an intent that was not offered.")
    return known[loose(said)]


def choose(
    services: Services, chat: ChatModel, asking: Asking, message: str, seconds: float
) -> Choice:
    """Raises ChatError."""
    client, names = asking.client, list(asking.examples)
    form = Form(_Reply, record_of(intent={"type": "string", "enum": [*names, "none"]}), 300)
    prompt = form.prompt(_instructions(), _content(asking, message))
    key = ids.digest(json.dumps([client.id, chat.name, asking.version, prompt]))
    known = select(intent_choices.c.intent).where(intent_choices.c.key == key)
    with services.db.read() as db:
        if row := db.execute(known).first():
            return Choice(row.intent, cached=True)

    completion = ask_for_json(chat, form, prompt, seconds, Deadline.after(seconds), nullcontext)
    intent, now = _read(form, completion.text, names), clock.now()
    with services.db.write() as db:
        lock(db, "intent choices")
        stale = (intent_choices.c.created_at < now - _REMEMBERED) | (intent_choices.c.key == key)
        db.execute(delete(intent_choices).where(stale))
        values = {"key": key, "client_id": client.id, "intent": intent, "created_at": now}
        db.execute(insert(intent_choices).values(values))
    return Choice(intent, cached=False, tokens=completion.usage)


def weigh(found: Classification, chosen: str | None, check: Check | None) -> Classification:
    """Bayes' rule: the choice is evidence, as strong as the chat model is reliable.

    So it cannot raise a candidate that the classifier ruled out, and a model that chooses at
    random changes nothing.
    """
    names = offered(found)
    reliability = check.reliability if check else _ASSUMED_RELIABILITY
    strength = max(reliability / (1 - reliability) * len(names), 1)
    prior = {one.intent: one.confidence for one in found.candidates}
    none_of_them = max(1 - sum(prior[name] for name in names), 0)
    favoured = none_of_them if chosen is None else prior[chosen]
    total = 1 + (strength - 1) * favoured
    candidates = [
        Candidate(intent=name, confidence=round(share * (strength if lifted else 1) / total, 4))
        for name, share in prior.items()
        for lifted in [name == chosen or (chosen is None and name not in names)]
    ]
    candidates.sort(key=lambda one: -one.confidence)
    changes = {"layer": "llm", "basis": "chat_model", "candidates": candidates, "topic": None}
    return found.model_copy(update=changes)

"""Turning a route into the text that goes out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from core.config.schema import PLACEHOLDER, Config
from core.knowledge.entries import Entry
from core.languages import languages
from core.models.chat import ChatMessage
from core.routing.facts import Analysis, Memory, Route
from core.routing.router import known_email
from core.settings import DATA

_PASSAGE_CHARS = 3_000
_SAMPLE_TOPICS = 4
# A number that stands alone: not part of a name such as S3 or COVID-19, nor a list's "1.".
_NUMBER = re.compile(r"(?<![\w.,-])(?!(?<![^\n])\d\d?[.)] )\d+(?:[.,]\d+)*(?![\w-])")


@dataclass(frozen=True)
class Voice:
    """A client's wording in one language."""

    client_name: str
    config: Config
    language: str

    def fill(self, line: str, **values: str) -> str:
        """Only known names are replaced, and only once, so other braces stay as typed."""
        known = {"client": self.client_name, **values}
        return PLACEHOLDER.sub(lambda found: known.get(found[1], found[0]), line)

    def say(self, key: str, **values: str) -> str:
        return self.fill(self.config.wording[self.language][key], **values)


def with_source(voice: Voice, answer: str, entry: Entry) -> str:
    source = ", ".join(part for part in (f"“{entry.question}”", entry.source, entry.link) if part)
    return f"{answer}\n\n{voice.say('source', source=source)}"


def without_source(voice: Voice, reply: str) -> str:
    """For a prompt's history: a model that sees source lines writes its own, and invents them."""
    opening = voice.say("source", source="\0").partition("\0")[0]
    parts = reply.split("\n\n")
    return "\n\n".join(part for part in parts if not (opening and part.startswith(opening)))


def invented_numbers(reply: str, entries: Sequence[Entry]) -> list[str]:
    """Those in a worded reply that its entries lack, however the separators are written."""

    def value(number: str) -> str:
        plain = re.sub(r"[.,](?=\d{3}\b)", "", number).replace(",", ".")
        return plain.rstrip("0").rstrip(".") if "." in plain else plain

    held = " ".join(f"{entry.question} {entry.answer}" for entry in entries)
    known = {value(number) for number in re.findall(r"\d+(?:[.,]\d+)*", held)}
    return [number for number in _NUMBER.findall(reply) if value(number) not in known]


def sample_topics(voice: Voice, taught: Sequence[str]) -> str:
    """Those that the client took the trouble to label come first."""
    config = voice.config
    by_rule = [name for name, one in config.intents.items() if one.phrases or one.patterns]
    reachable = {*taught, *by_rule} - {"greeting"}
    names = [
        name
        for name in dict.fromkeys([*config.intents, *taught])
        if name in reachable and config.intent(name).handler in {"answer", "support", "demo"}
    ]
    names.sort(key=lambda name: not config.intent(name).label)
    labels = [config.label(name, voice.language) for name in names[:_SAMPLE_TOPICS]]
    return ("; " if any("," in label for label in labels) else ", ").join(labels)


def closing_lines(
    voice: Voice, route: Route, analysis: Analysis, memory: Memory, topics: str = ""
) -> list[str]:
    """All of the reply that does not come from a passage."""
    found = analysis.classification
    about = {
        "acknowledge": found.best,
        "also_about": found.parts[1] if found.parts else None,
        "also_asked": route.kept,
    }
    labels = [voice.config.label(option, voice.language) for option in route.options]
    values = {
        "options": "\n".join(f"{place}. {label}" for place, label in enumerate(labels, 1)),
        "topics": topics,
        "email": known_email(analysis, memory) or "",
    }
    fixed = [voice.fill(route.fixed)] if route.fixed else []

    def line(key: str) -> str:
        topic = about.get(key)
        label = voice.config.label(topic.intent, voice.language) if topic else ""
        return voice.say(key, topic=label, **values)

    return fixed + [line(key) for key in route.say if topics or key != "can_help"]


@cache
def _instructions() -> str:
    return (DATA / "prompts" / "answer.md").read_text(encoding="utf-8").strip()


def answer_prompt(
    voice: Voice, entries: Sequence[Entry], history: Sequence[ChatMessage], question: str
) -> list[ChatMessage]:
    system = voice.fill(
        _instructions(),
        description=voice.config.description,
        language=languages()[voice.language].name,
        passages="\n\n".join(f"Q: {e.question}\nA: {e.answer[:_PASSAGE_CHARS]}" for e in entries),
    )
    earlier: list[ChatMessage] = [
        {"role": said["role"], "content": without_source(voice, said["content"])}
        for said in history
    ]
    return [{"role": "system", "content": system}, *earlier, {"role": "user", "content": question}]

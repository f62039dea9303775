"""What one message tells about the visitor who wrote it."""

import re
from typing import Literal

import regex
from pydantic import BaseModel

from core import text
from core.config.schema import Config
from core.languages import Cue, contact_words, cues, detect_language, languages

EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@(?:[^\W_][\w-]{0,62}\.){1,8}[^\W\d_]{2,24}\b")


class Reading(BaseModel):
    language: str
    facts: dict[str, str] = {}
    cue: Cue | Literal["contact"] | None = None
    """Set when the message only agrees, declines, thanks or leaves an address."""
    opens_with_yes: bool = False


def find_email(message: str) -> str | None:
    """The last one, since a correction follows what it corrects."""
    found = EMAIL.findall(message)
    return found[-1].lower() if found else None


def read_message(message: str, config: Config, language: str | None) -> Reading:
    prose = EMAIL.sub(" ", message)
    facts = {}
    for code in config.languages:
        for field, pattern in languages()[code].introductions.items():
            if found := regex.search(pattern, prose.replace("’", "'")):
                facts[field] = found["value"].rstrip(".")

    reading = Reading(
        language=detect_language(prose, config.languages, language),
        facts=facts,
        cue=cues().get(text.phrase(message)),
        opens_with_yes=cues().get(text.phrase(re.split("[,.!]", message)[0])) == "yes",
    )
    if email := find_email(message):
        reading.facts["email"] = email
        if set(text.words(prose)) <= contact_words() and "?" not in prose:
            reading.cue = "contact"
    return reading

"""What one message tells about the visitor who wrote it."""

import re
from typing import Literal

import regex
from pydantic import BaseModel

from core import limits, text
from core.config.schema import Config
from core.language_detection import detect_language
from core.languages import Cue, contact_words, cues, function_words, languages

EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@(?:[^\W_][\w-]{0,62}\.){1,8}[^\W\d_]{2,24}\b")
_STRAY_DOT = re.compile(r"^\.|\.[.@]")
_FEW_WORDS = 5
_AROUND_DETAILS = 2
_GLAD = frozenset("👍🙏👌")
_DETAILS = {
    "name": re.compile(r"[^\W\d_][^\W\d_'’.-]*(?:[ '’.-]{1,2}[^\W\d_]+){0,5}"),
    "company": re.compile(r"\w[\w&'’.,+-]*(?: [\w&'’.,+-]+){0,5}"),
    "phone": re.compile(r".*?(?<![\d(+])(?P<value>\+?\(?(?:\d[ ().-]{0,2}){6,14}\d)(?![ .-]?\d).*"),
    "team_size": re.compile(r"\D*(?P<value>\d[\d,]{0,6}(?: ?- ?\d[\d,]{0,6})?)\D*"),
}

Phrasing = Literal[
    "asking",
    "leaning",
    "misunderstood",
    "solved",
    "unsolved",
    "own_address",
    "others_address",
    "no_mail",
]


class Reading(BaseModel):
    language: str
    facts: dict[str, str] = {}
    cue: Cue | Literal["contact"] | None = None
    """Set when the message only agrees, declines, thanks or leaves an address."""
    opens_with_yes: bool = False
    opens_with_no: bool = False
    mentions_email: bool = False
    asks: bool = False
    """It is a question or a request, and no statement."""
    complains: bool = False
    """Of being misunderstood."""
    only_tells: bool = False
    """It gives a name, a phone number or the like, or has no word of any topic."""
    points_back: bool = False
    """A few words that need what came before, as "just fix it"."""

    @property
    def may_be_a_question(self) -> bool:
        """ "The shop is down" is one. "That didn't help" is not."""
        return not (self.only_tells or self.complains or (self.points_back and not self.asks))


def find_email(message: str) -> str | None:
    """The last one, since a correction follows what it corrects."""
    found = [one for one in EMAIL.findall(message) if not _STRAY_DOT.search(one)]
    return found[-1].lower() if found else None


def says(message: str, config: Config, what: Phrasing) -> bool:
    patterns = (getattr(languages()[code].dialogue, what) for code in config.languages)
    folded = text.fold(message)
    return any(pattern and re.search(pattern, folded) for pattern in patterns)


def _is_a_sentence(said: str) -> bool:
    """ "I changed my mind" is one. "Marie de la Tour" and "ana silva" are not."""
    words = text.words(said)
    return len(words) > 1 and said[1:].islower() and not function_words().isdisjoint(words)


def read_detail(field: str, message: str, config: Config) -> dict[str, str]:
    """From the answer to a question for it. Empty if that is not valid."""
    lead_ins = "|".join(filter(None, (languages()[c].dialogue.lead_ins for c in config.languages)))
    said = re.sub(rf"^(?:(?:{lead_ins})\b[\s,:]*)+", "", message.replace("’", "'"), flags=re.I)
    found = len(said) <= limits.NAME_CHARS and _DETAILS[field].fullmatch(said.strip(" .!"))
    if field in {"name", "company"} and _is_a_sentence(said):
        return {}
    return {field: found.groupdict().get("value", found[0])} if found else {}


def opening_cue(message: str) -> Cue | None:
    return cues().get(text.phrase(re.split("[,.!]", message)[0]))


def _only_thanks(message: str) -> bool:
    """As "Great, thanks a lot, that helps!", or a thumb."""
    if not (said := set(text.words(message))):
        return not _GLAD.isdisjoint(message)
    return "?" not in message and any(
        not said.isdisjoint(one.thanking.split())
        and said <= set(f"{one.thanking} {one.around_thanks}".split())
        for one in (language.dialogue for language in languages().values())
    )


def _only_tells(prose: str, reading: Reading, config: Config) -> bool:
    details = reading.facts | read_detail("phone", prose, config)
    told = contact_words().union(text.words(" ".join(details.values())))
    rest = [word for word in text.words(prose) if word not in told and not word.isdecimal()]
    return not rest or (bool(details) and not reading.asks and len(rest) <= _AROUND_DETAILS)


def read_message(message: str, config: Config, language: str | None) -> Reading:
    prose = EMAIL.sub(" ", message)
    facts = {}
    for code in config.languages:
        for field, pattern in languages()[code].introductions.items():
            if found := regex.search(pattern, prose.replace("’", "'")):
                facts[field] = found["value"].rstrip(".")

    reading = Reading(
        language=detect_language(prose, config.languages, language, shop=bool(config.shopkeepers)),
        facts=facts,
        cue=cues().get(text.phrase(message)) or ("thanks" if _only_thanks(message) else None),
        opens_with_yes=opening_cue(message) == "yes",
        opens_with_no=opening_cue(message) == "no",
        mentions_email=bool(re.search(r"\b(?:e-?)?mail\b", prose, re.IGNORECASE)),
        asks="?" in prose or says(prose, config, "asking"),
        complains=says(prose, config, "misunderstood"),
        points_back=len(prose.split()) <= _FEW_WORDS and says(prose, config, "leaning"),
    )
    if email := find_email(message):
        reading.facts["email"] = email
        if set(text.words(prose)) <= contact_words() and "?" not in prose:
            reading.cue = "contact"
    reading.only_tells = _only_tells(prose, reading, config)
    return reading

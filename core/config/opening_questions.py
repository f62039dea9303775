"""An opening question and where it is shown, as one line. Each is stored as it was understood.

How much is it for a team? | page: /pricing, /plans/* | visitor: size>50 | language: en
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache
from urllib.parse import unquote

from core import text
from core.languages import languages
from core.visitors.facts import LABELS

QUESTION_CHARS = 120
FACTS = (*(name.removeprefix("team_") for name in LABELS), "returning")

_PART = re.compile(r"\|\s*(\w+)\s*:")
_CONDITION = re.compile(r"(?P<fact>\w+)\s*(?:(?P<sign>!=|>=|<=|[=<>])\s*(?P<value>.+))?")
_HOST = re.compile(r"^(?:https?://[^/]*|[\w-]+(?:\.[\w-]+)+(?::\d+)?(?=/))", re.IGNORECASE)
_NUMBER = re.compile(r"\d{1,3}(?:[, ]\d{3}){1,3}\b|\d{1,12}")


def tidy_page(typed: str) -> str:
    """A path, from a path or a whole address."""
    path = unquote(re.split("[?#]", _HOST.sub("", typed.strip()))[0])
    return "/" + "".join(filter(str.isprintable, path)).lower().strip("/ ")


def on_page(patterns: Sequence[str], page: str) -> bool:
    """/docs/* also stands for /docs itself."""
    path = tidy_page(page)
    return any(
        fnmatchcase(one, pattern.replace("[", "[[]"))
        for pattern in patterns
        for one in (path, f"{path}/")
    )


def _number(value: str) -> int | None:
    found = _NUMBER.search(value)
    return int(re.sub(r"\D", "", found[0])) if found else None


@dataclass(frozen=True)
class Condition:
    fact: str
    sign: str = ""
    """Without one, the fact only has to be known."""
    value: str = ""

    def __str__(self) -> str:
        return f"{self.fact}{self.sign}{self.value}"

    def holds(self, facts: Mapping[str, str]) -> bool:
        known = facts.get(self.fact, "")
        if not self.sign:
            return known not in {"", "no"}
        if self.sign in {"=", "!="}:
            options = filter(None, map(text.phrase, re.split(r"(?i) or ", self.value)))
            found = any(f" {one} " in f" {text.phrase(known)} " for one in options)
            return found == (self.sign == "=")
        number, bound = _number(known), _number(self.value)
        if number is None or bound is None:
            return False
        return "=" in self.sign if number == bound else (number > bound) == (">" in self.sign)


def _condition(typed: str) -> Condition:
    found = _CONDITION.fullmatch(typed)
    if not found or found["fact"].lower() not in FACTS:
        raise ValueError(
            f"Cannot read {typed[:60]!r} as a rule on the visitor. Write industry=retail, size>50 "
            f"or returning, with one of {', '.join(FACTS)}"
        )
    sign, value = found["sign"] or "", found["value"] or ""
    if sign.startswith(("<", ">")) and _number(value) is None:
        raise ValueError(f"{typed[:60]!r} compares with something that is not a number")
    return Condition(found["fact"].lower(), sign, value)


def _language(typed: str) -> str:
    for code, language in languages().items():
        if typed.lower() in {code, language.name.lower()}:
            return code
    raise ValueError(
        f"{typed[:20]!r} is not a known language. Choose from {', '.join(languages())}"
    )


def _listed(typed: str) -> list[str]:
    return [one.strip() for one in re.split(r"[;\n]|,(?!\d{3}\b)", typed) if one.strip()]


@dataclass(frozen=True)
class Opener:
    question: str
    pages: tuple[str, ...] = ()
    visitor: tuple[Condition, ...] = ()
    language: str = ""

    @classmethod
    def of(cls, question: str, page: str = "", visitor: str = "", language: str = "") -> "Opener":
        question = " ".join(question.split())
        if not 0 < len(question) <= QUESTION_CHARS:
            raise ValueError(f"An opening question needs 1 to {QUESTION_CHARS} characters")
        return cls(
            question,
            tuple(map(tidy_page, _listed(page))),
            tuple(map(_condition, _listed(visitor))),
            _language(language.strip()) if language.strip() else "",
        )

    @property
    def rules(self) -> dict[str, str]:
        return {
            "page": ", ".join(self.pages),
            "visitor": ", ".join(map(str, self.visitor)),
            "language": self.language,
        }

    def __str__(self) -> str:
        return " | ".join([self.question, *(f"{k}: {v}" for k, v in self.rules.items() if v)])

    def suits(self, page: str, facts: Mapping[str, str], language: str) -> bool:
        return (
            self.language in {"", language}
            and (not self.pages or on_page(self.pages, page))
            and all(condition.holds(facts) for condition in self.visitor)
        )


@lru_cache(maxsize=4096)
def read_opener(line: str) -> Opener:
    question, *rest = _PART.split(line)
    rules = dict.fromkeys(("page", "visitor", "language"), "")
    for name, value in zip(rest[::2], rest[1::2], strict=True):
        if (rule := name.lower().removesuffix("s")) not in rules:
            raise ValueError(f"There is no rule {name!r}. Use page, visitor or language")
        rules[rule] = f"{rules[rule]},{value}".lstrip(",")
    return Opener.of(question, **rules)


def tidy_opener(line: str) -> str:
    return str(read_opener(line))

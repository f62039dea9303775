"""What code can tell about a question: its type, its subject, and what it compares."""

import re
from dataclasses import dataclass

from core import text
from core.knowledge.keywords import stems
from core.research import vocabulary
from core.research.records import QuestionType
from core.sources.terms import all_terms

_SUBJECT_TERMS = 5
"""Most sources want every word of a query to be in a result."""
_OPTION_WORDS = 5
_MOST_OPTIONS = 4


@dataclass(frozen=True)
class Options:
    names: list[str]
    purpose: str
    """What they are compared for, as search terms."""


def classify(question: str) -> QuestionType:
    for name in ("comparison", "decision", "landscape"):
        patterns = filter(None, (one.question_types.get(name) for one in vocabulary.known()))
        if any(re.search(pattern, question.strip(), re.IGNORECASE) for pattern in patterns):
            return name
    return "factual"


def asking_part(question: str) -> str:
    """Without the sentences of background around it, unless it makes no sense alone."""
    sentences = re.split(r"(?<=\w\w[.!?])\s+(?=[A-Z])", question.strip())
    asked = " ".join(sentence for sentence in sentences if sentence.endswith("?"))
    return asked if len(_telling_terms(asked)) > 1 else question


def _telling_terms(passage: str) -> list[str]:
    return [t for t in all_terms(passage) if text.fold(t) not in vocabulary.asking_words()]


def keywords(passage: str, most: int = _SUBJECT_TERMS) -> list[str]:
    """In their own order. Names are kept first, and then long words."""
    terms = _telling_terms(passage)
    names = set(all_terms(" ".join(re.findall(r"(?<=\s)\S*[A-Z\d]\S*", passage))))
    kept = sorted(terms, key=lambda term: (term not in names, -len(term)))[:most]
    return [term for term in terms if term in kept]


def subject_of(question: str) -> str:
    return " ".join(keywords(asking_part(question)) or all_terms(question)[:_SUBJECT_TERMS])


def topic_stems(question: str) -> set[str]:
    return stems(" ".join(_telling_terms(question))) or stems(question)


def options_of(question: str) -> Options | None:
    if classify(question) != "comparison":
        return None
    asked = " ".join(asking_part(question).split())
    for pattern in (pattern for one in vocabulary.known() for pattern in one.options):
        if found := re.search(pattern, asked, re.IGNORECASE):
            listed = re.split(r"(?i), | vs\.? ", f"{found['a'].rstrip(',')}, {found['b']}")
            names = [re.sub(r"(?i)^(?:the|an?) ", "", name.strip()) for name in listed]
            if all(stems(name) and len(name.split()) <= _OPTION_WORDS for name in names):
                purpose = " ".join(keywords(asked[found.end() :], 3))
                return Options(list(dict.fromkeys(names))[:_MOST_OPTIONS], purpose)
    return None


def readings(question: str) -> list[str]:
    """What a quote may be relevant to: the question, its asking part, or one of its options."""
    options = options_of(question)
    alone = [f"{name} {options.purpose}".strip() for name in options.names] if options else []
    return list(dict.fromkeys([asking_part(question), question, *alone]))

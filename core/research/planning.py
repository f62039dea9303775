"""The plan without a model, and the gate that every plan passes."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import yaml

from core import text
from core.knowledge.keywords import stems
from core.research import vocabulary
from core.research.passages import topic_stems
from core.research.records import Dimension, Plan, QuestionType
from core.settings import DATA
from core.sources.terms import search_terms

LEAST_DIMENSIONS = 3
_OPTION_WORDS = 5
_SAME_DIMENSION = 0.88


@cache
def _templates() -> dict[QuestionType, list[dict[str, Any]]]:
    return dict(yaml.safe_load((DATA / "research.yaml").read_bytes()))


def classify(question: str) -> QuestionType:
    for name in ("comparison", "decision", "landscape"):
        patterns = filter(None, (one.question_types.get(name) for one in vocabulary.known()))
        if any(re.search(pattern, question, re.IGNORECASE) for pattern in patterns):
            return name
    return "factual"


def subject_of(question: str) -> str:
    terms = search_terms(question)
    return " ".join([t for t in terms if text.fold(t) not in vocabulary.asking_words()] or terms)


def _options(question: str) -> dict[str, str]:
    for pattern in (pattern for one in vocabulary.known() for pattern in one.options):
        if found := re.search(pattern, question, re.IGNORECASE):
            a, b = (re.sub(r"(?i)^(?:the|an?) ", "", found[side].strip()) for side in "ab")
            if all(stems(one) and len(one.split()) <= _OPTION_WORDS for one in (a, b)):
                return {"a": a, "b": b, "purpose": subject_of(question[found.end() :])}
    return {}


def readings(question: str) -> list[str]:
    """The question and, for a comparison, the same asked of each option alone."""
    options = _options(question) if classify(question) == "comparison" else {}
    return [
        question,
        *(f"{options[side]} {options['purpose']}".strip() for side in "ab" if options),
    ]


def standard_plan(question: str, question_type: QuestionType | None = None) -> Plan:
    question = " ".join(question.split())
    question_type = question_type or classify(question)
    values = {"question": question, "subject": subject_of(question)} | _options(question)
    dimensions = [
        Dimension.model_validate(
            {k: v.format(**values).strip() if isinstance(v, str) else v for k, v in one.items()}
        )
        for one in _templates()[question_type]
        if "a" in values or "about" not in one
    ]
    return Plan(question_type=question_type, dimensions=dimensions)


def gate(plan: Plan, question: str, most: int, similarity: Callable[[str, str], float]) -> Plan:
    """Between 3 and `most` distinct dimensions, whatever was proposed."""
    asked = topic_stems(question)

    def repeats(new: Dimension, old: Dimension) -> bool:
        if search_terms(new.title) == search_terms(old.title):
            return True
        ours, theirs = f"{new.title}. {new.scope}", f"{old.title}. {old.scope}"
        # "Cost of A" and "Cost of B" read alike, and are not.
        one_each = asked & (stems(ours) - stems(theirs)) and asked & (stems(theirs) - stems(ours))
        return not one_each and similarity(ours, theirs) >= _SAME_DIMENSION

    kept: list[Dimension] = []
    notes = list(plan.notes)
    for dimension in plan.dimensions:
        if twin := next((old for old in kept if repeats(dimension, old)), None):
            notes.append(
                f"“{dimension.title}” was left out of the plan: it repeats “{twin.title}”."
            )
        elif len(kept) == most:
            notes.append(f"“{dimension.title}” was left out of the plan: the limit is {most}.")
        else:
            kept.append(dimension)
    for dimension in standard_plan(question, plan.question_type).dimensions:
        if len(kept) < LEAST_DIMENSIONS and not any(repeats(dimension, old) for old in kept):
            kept.append(dimension)
            notes.append(f"“{dimension.title}” was added to a plan that was too short.")
    numbered = [one.model_copy(update={"id": f"d{n}"}) for n, one in enumerate(kept, 1)]
    return plan.model_copy(update={"dimensions": numbered, "notes": notes})

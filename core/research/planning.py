"""The plan without a model, and the gate that every plan passes."""

from collections.abc import Callable
from functools import cache
from typing import Any

import yaml

from core.knowledge.keywords import stems
from core.research.questions import Options, classify, options_of, subject_of, topic_stems
from core.research.records import Dimension, Plan, QuestionType
from core.settings import DATA
from core.sources.terms import search_terms

LEAST_DIMENSIONS = 3
MOST_DIMENSIONS = 6
_SAME_DIMENSION = 0.88


@cache
def _templates() -> dict[QuestionType, list[dict[str, Any]]]:
    return dict(yaml.safe_load((DATA / "research.yaml").read_bytes()))


def standard_plan(question: str, question_type: QuestionType | None = None) -> Plan:
    question_type = question_type or classify(question)
    options = options_of(question) or Options([], "")
    values = {"subject": subject_of(question), "purpose": options.purpose}

    def filled(template: dict[str, Any], option: str) -> Dimension:
        texts = {k: v for k, v in template.items() if isinstance(v, str)}
        worded = {k: v.format(option=option, **values).strip() for k, v in texts.items()}
        return Dimension.model_validate(template | worded)

    dimensions = [
        filled(template, option)
        for template in _templates()[question_type]
        for option in (options.names if "about" in template else [""])
    ]
    return Plan(question_type=question_type, dimensions=dimensions[:MOST_DIMENSIONS])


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

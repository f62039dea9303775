"""What cross-validation says of a version's intents and examples."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.intents.examples import Stored
from core.intents.model import IntentModel
from core.text import caseless

# A model that never saw the example is at least this sure of another intent.
_SUSPECT = 0.7
_OVERLAP_SHARE = 0.05


@dataclass(frozen=True)
class Overlap:
    one: str
    other: str
    mixed_up: int
    share: float
    """Of the two intents' examples."""
    sample: str


@dataclass(frozen=True)
class Suspect:
    example: Stored
    likely: str
    confidence: float | None
    """None if the same text is stored under that intent too."""


def confusions(model: IntentModel) -> Counter[tuple[str, str]]:
    """How often each intent's held-out examples were taken for each intent."""
    pairs = zip(model.labels.tolist(), model.held_out.guesses.tolist(), strict=True)
    return Counter((model.intents[true], model.intents[got]) for true, got in pairs if got >= 0)


def recalls(model: IntentModel) -> dict[str, float]:
    counts, totals = confusions(model), Counter[str]()
    for (intent, _), count in counts.items():
        totals[intent] += count
    return {intent: counts[intent, intent] / total for intent, total in totals.items()}


def overlaps(model: IntentModel) -> list[Overlap]:
    """The worst first."""
    guesses, sizes = model.held_out.guesses, np.diff(model.starts)
    rows = defaultdict(list)
    for row in np.flatnonzero((guesses >= 0) & (guesses != model.labels)):
        rows[tuple(sorted((model.labels[row], guesses[row])))].append(row)
    found = [
        Overlap(model.intents[one], model.intents[other], len(mixed), share, model.texts[mixed[0]])
        for (one, other), mixed in rows.items()
        if (share := float(len(mixed) / (sizes[one] + sizes[other]))) >= _OVERLAP_SHARE
        and len(mixed) > 1
    ]
    return sorted(found, key=lambda overlap: -overlap.share)


def suspects(model: IntentModel | None, examples: Sequence[Stored]) -> list[Suspect]:
    """Of today's examples: contradictions, then the surest disagreements with a label."""
    found: dict[int, Suspect] = {}
    first: dict[str, Stored] = {}
    for example in examples:
        if (other := first.setdefault(caseless(example.text), example)).intent != example.intent:
            found[example.id] = Suspect(example, other.intent, None)
    if model:
        today = {(example.text, example.intent): example for example in examples}
        names = {example.intent for example in examples}
        guesses, confidences = model.held_out.guesses, model.held_out.confidences
        doubted = np.flatnonzero((guesses != model.labels) & (confidences >= _SUSPECT))
        for row in doubted[np.argsort(-confidences[doubted])]:
            still = today.get((model.texts[row], model.intents[model.labels[row]]))
            if still and (likely := model.intents[guesses[row]]) in names:
                found.setdefault(still.id, Suspect(still, likely, float(confidences[row])))
    return list(found.values())

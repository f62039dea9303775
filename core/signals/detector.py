"""Which of a client's signals a message shows."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Literal

from core.config.schema import Config
from core.models.vectors import Embed
from core.signals import evidence
from core.signals.clauses import Clause, refuses, split_clauses
from core.signals.findings import Detection, Fired
from core.signals.fitting import models_of
from core.signals.model import SignalModel, Text
from core.signals.terms import read_phrasing

if TYPE_CHECKING:
    from core.models.encoder import Encoder

# Fitted on bench/config/signals_tuning.csv. A model with few examples scores all texts lower.
_BAR, _FEW_EXAMPLES_LIFT, _UNSURE = 0.4, 0.42, 0.06
_NEAR_A_NEGATED_EXAMPLE = 0.55
_MOST_CLAUSES = 6
# A short message that scores less for every signal hides none in one of its clauses.
_NO_TRACE, _SHORT = 0.05, 3

Verdict = Literal["fired", "negated", "no"]


@dataclass(frozen=True)
class Weighed:
    """One signal, for one message."""

    found: Fired
    verdict: Verdict
    strength: float
    """It fires from 1 up."""
    nearest: str
    """The example that is most like the clause which came closest to firing it."""
    unsure: bool = False


def _weigh_signal(
    name: str, model: SignalModel, config: Config, clauses: Sequence[Text], *, whole: bool = False
) -> Weighed:
    """By its best clause and the whole message alike: a clause alone can mislead.

    With `whole`, the first of `clauses` is the whole message.
    """
    scores = [model.score(one) for one in clauses]
    best = clauses[scores.index(max(scores))]
    score = (max(scores) + (scores[0] if whole else max(scores))) / 2
    margin = score + _FEW_EXAMPLES_LIFT / math.sqrt(len(model.examples)) - _BAR
    cosines = model.cosines(best)
    similarity = round(float(cosines.max()), 4)
    near = similarity >= config.interest.min_similarity
    found = Fired(signal=name, similarity=similarity, weight=config.signals[name].weight)
    if near and margin > -_UNSURE:
        found.words = evidence.firing_words(model, best)
        found.marks = evidence.marks(name, model, best)
    return Weighed(
        found,
        verdict="fired" if near and margin >= 0 else "no",
        strength=max(score / (score - margin), 0),
        nearest=model.examples[int(cosines.argmax())],
        unsure=near and abs(margin) < _UNSURE,
    )


def _shows_by_denying(model: SignalModel, clause: Text) -> bool:
    """As "we are not happy with our tool" does: its nearest example is a negated one too."""
    cosines = model.cosines(clause)
    return bool(model.negated[cosines.argmax()] and cosines.max() >= _NEAR_A_NEGATED_EXAMPLE)


def _grouped(clauses: Sequence[Clause]) -> list[str]:
    """A long message costs no more embeddings than a middling one."""
    size = math.ceil(len(clauses) / _MOST_CLAUSES) or 1
    starts = range(0, len(clauses), size)
    return [", ".join(one.text for one in clauses[at : at + size]) for at in starts]


def _reader(
    encoder: "Encoder", config: Config, message: str, embed: Embed
) -> Callable[[str], Text]:
    @cache
    def read(said: str) -> Text:
        phrasing = read_phrasing(said, config.languages)
        shared = phrasing.english == message
        vector = embed(encoder.name) if shared else encoder.embed(phrasing.english)
        return Text(said, phrasing, vector)

    return read


def weigh(
    encoder: "Encoder", config: Config, message: str, embed: Embed, *, explain: bool = False
) -> list[Weighed]:
    """With `explain`, also the signals that a negated clause would have fired."""
    if not (models := models_of(encoder, config)):
        return []
    clauses, read = split_clauses(message), _reader(encoder, config, message, embed)
    plain = _grouped([one for one in clauses if not one.negated])
    negated = [one for one in clauses if one.negated][:_MOST_CLAUSES]
    parts = []
    if plain:
        whole = read(", ".join(plain) if negated else message)
        traces = (model.score(whole) >= _NO_TRACE for model in models.values())
        worth_splitting = len(plain) > _SHORT or (len(plain) > 1 and any(traces))
        parts = [whole, *(read(one) for one in plain if worth_splitting)]

    weighed = []
    for name in config.active_signals:
        model = models[name]
        tried = [_weigh_signal(name, model, config, parts, whole=True)] if parts else []
        denials = [read(one.text) for one in negated if model.negated.any() and not one.refuses]
        if denials := [one for one in denials if _shows_by_denying(model, one)]:
            tried.append(_weigh_signal(name, model, config, denials))
        best = max(tried, key=lambda one: (one.verdict == "fired", one.strength), default=None)
        if explain and negated and not (best and best.verdict == "fired"):
            denied = _weigh_signal(name, model, config, [read(one.text) for one in negated])
            if denied.verdict == "fired":
                best = Weighed(denied.found, "negated", denied.strength, denied.nearest)
        weighed += [best] if best else []
    return weighed


def detection(message: str, weighed: Sequence[Weighed]) -> Detection:
    fired = [one.found for one in weighed if one.verdict == "fired"]
    return Detection(fired=fired, refuses=refuses(message))


def detect(encoder: "Encoder", config: Config, message: str, embed: Embed) -> Detection:
    """Without the chat model."""
    return detection(message, weigh(encoder, config, message, embed))

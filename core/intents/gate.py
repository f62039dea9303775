"""Whether a version is worse than the live one: on golden examples, or else by cross-validation."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from core import text
from core.clients.registry import Client
from core.intents.embeddings import example_vectors
from core.intents.examples import Stored
from core.intents.model import IntentModel
from core.intents.versions import Loaded
from core.services import Services

# Folds differ from one training to the next, so a loss there counts only if chance is unlikely.
_CHANCE = 0.05
_NAMED = 5


class Tally(BaseModel):
    intent: str
    examples: int
    live: int
    new: int
    """How many the new version gets right."""


class Comparison(BaseModel):
    basis: Literal["golden", "cross_validation"]
    overall: Tally
    worse: list[Tally]

    @property
    def passed(self) -> bool:
        return not self.worse

    def describe(self) -> str:
        kind = "golden" if self.basis == "golden" else "cross-validated"
        whole = self.overall
        if not whole.examples:
            return "It shares no examples with the live version, so there is nothing to compare."
        said = (
            f"It gets {whole.new:,} of {whole.examples:,} {kind} examples right, "
            f"and the live version {whole.live:,}."
        )
        if self.passed:
            return said + " That difference is within chance." * (whole.new < whole.live)
        named = [f"{one.intent} ({one.live} → {one.new} of {one.examples})" for one in self.worse]
        more = f" and {len(named) - _NAMED} more" if len(named) > _NAMED else ""
        return f"{said} It is worse on {', '.join(named[:_NAMED])}{more}."


@dataclass(frozen=True)
class _Pair:
    intent: str
    live: bool
    new: bool


def _tally(name: str, pairs: Sequence[_Pair]) -> Tally:
    live, new = sum(pair.live for pair in pairs), sum(pair.new for pair in pairs)
    return Tally(intent=name, examples=len(pairs), live=live, new=new)


def _held_out_guess(model: IntentModel, row: int) -> str | None:
    guess = int(model.held_out.guesses[row])
    return model.intents[guess] if guess >= 0 else None


def _guesses(
    services: Services, client: Client, loaded: Loaded, golden: Sequence[Stored]
) -> list[str | None]:
    """None where a version has learnt the example by heart, and no fold can speak for it."""
    model, guesses = loaded.model, list[str | None]()
    vectors = example_vectors(services, client, loaded.encoder, golden)
    for example, vector in zip(golden, vectors, strict=True):
        scores = model.score(example.text, vector)
        if not isinstance(model, IntentModel):
            guesses.append(None if scores.similarity > 0.999 else scores.ranked(1)[0].intent)
        elif (row := model.rows.get(text.phrase(example.text))) is not None:
            guesses.append(_held_out_guess(model, row))
        else:
            guesses.append(scores.ranked(1)[0].intent)
    return guesses


def _shared(live: Loaded, new: Loaded) -> list[_Pair]:
    """Examples that both trained on. One that went to a brand-new intent was meant to compete."""
    before, after = live.model, new.model
    if not (isinstance(before, IntentModel) and isinstance(after, IntentModel)):
        return []
    rows = {(text.phrase(t), after.intents[after.labels[r]]): r for r, t in enumerate(after.texts)}
    known, pairs = set(before.intents), []
    for row, said in enumerate(before.texts):
        intent = before.intents[before.labels[row]]
        if (theirs := rows.get((text.phrase(said), intent))) is not None:
            old, fresh = _held_out_guess(before, row), _held_out_guess(after, theirs)
            if old and fresh in known:
                pairs.append(_Pair(intent, old == intent, fresh == intent))
    return pairs


def _surely_worse(pairs: Sequence[_Pair], chance: float) -> bool:
    """A sign test on the examples that only one version gets right."""
    from scipy.special import bdtr

    lost = sum(pair.live and not pair.new for pair in pairs)
    gained = sum(pair.new and not pair.live for pair in pairs)
    return lost > gained and bool(bdtr(gained, lost + gained, 0.5) < chance)


def compare(
    services: Services, client: Client, examples: Sequence[Stored], live: Loaded, new: Loaded
) -> Comparison:
    if golden := [example for example in examples if example.golden]:
        guesses = [_guesses(services, client, loaded, golden) for loaded in (live, new)]
        pairs = [
            _Pair(example.intent, old == example.intent, fresh == example.intent)
            for example, old, fresh in zip(golden, *guesses, strict=True)
            if old and fresh
        ]
    else:
        pairs = _shared(live, new)
    by_intent = defaultdict(list)
    for pair in pairs:
        by_intent[pair.intent].append(pair)

    overall = _tally("all intents together", pairs)
    tallies = [_tally(intent, group) for intent, group in by_intent.items()]
    worse = sorted((t for t in tallies if t.new < t.live), key=lambda t: t.new - t.live)
    if not golden:
        worse = [t for t in worse if _surely_worse(by_intent[t.intent], _CHANCE / len(tallies))]
        if not worse and _surely_worse(pairs, _CHANCE):
            worse = [overall]
    basis: Literal["golden", "cross_validation"] = "golden" if golden else "cross_validation"
    return Comparison(basis=basis, overall=overall, worse=worse)

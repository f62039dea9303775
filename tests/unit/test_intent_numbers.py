from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.intents.budget import LOWEST, Curve
from core.intents.chat_layer import Check, weigh
from core.intents.clauses import clauses
from core.intents.findings import Candidate, Classification
from core.intents.fitting import _solve, fit
from core.intents.lexicon import Lexicon
from core.intents.model import HeldOut, read_model
from core.models.vectors import unit


def tiny_model():
    vectors = unit(np.random.default_rng(0).normal(size=(6, 8)).astype("f4"))
    return fit(range(6), list("abcdef"), list("xxxyyy"), vectors, lambda *_: None)


def curve(confidences, right):
    held = HeldOut(np.where(right, 0, 1), np.asarray(confidences, "f4"))
    return Curve.of(replace(tiny_model(), starts=[0, len(right), len(right)], held_out=held))


def test_a_fitted_threshold_keeps_fresh_traffic_within_the_budget():
    chance, kept = np.random.default_rng(0), []
    for _ in range(100):
        confidences = chance.beta(5, 1, 2_000)
        threshold = curve(confidences, chance.random(2_000) < confidences).fit(0.05).threshold
        fresh = chance.beta(5, 1, 20_000)
        kept.append(1 - fresh[fresh >= threshold].mean())
    assert np.mean(np.array(kept) <= 0.05) >= 0.9
    assert np.mean(kept) > 0.035


@pytest.mark.parametrize(
    ("examples", "wrong_every", "threshold", "said"),
    [
        (98, 1_000, None, "That takes 99"),
        (99, 1_000, LOWEST, "100% are routed"),
        (900, 5, None, "No threshold"),
    ],
)
def test_a_budget_that_the_examples_cannot_vouch_for_says_why(
    examples, wrong_every, threshold, said
):
    right = np.arange(1, examples + 1) % wrong_every > 0
    found = curve(np.linspace(0.99, 0.7, examples), right).fit(0.03)
    assert (found.threshold, said in found.describe()) == (threshold, True)


def test_the_blocked_solver_agrees_with_numpy():
    points = np.random.default_rng(0).normal(size=(1_100, 20))
    table, truth = points @ points.T / 20 + np.eye(1_100), points[:, :3]
    solved = _solve(table.astype("f4"), truth.astype("f4"))
    assert np.allclose(solved, np.linalg.solve(table, truth), atol=1e-4)


def test_a_stored_model_scores_as_it_did():
    model = tiny_model()
    again = read_model(model.to_bytes()).score("a", model.vectors[0])
    assert np.allclose(again.confidences, model.score("a", model.vectors[0]).confidences, atol=0.01)


def test_stored_models_depend_on_these_hashes():
    assert Lexicon.of(["Hi!"]).terms.tolist() == [919909293, 1222843037, 1581688737, 3633523372]


@given(st.lists(st.text(max_size=30), min_size=1, max_size=5), st.text(max_size=30))
def test_spelling_cosines_are_shares(texts, message):
    cosines = Lexicon.of(texts).cosines(message)
    assert len(cosines) == len(texts)
    assert ((cosines >= 0) & (cosines <= 1.001)).all()


@given(st.lists(st.floats(0, 1), min_size=2, max_size=6), st.integers(0, 2), st.integers(0, 100))
def test_a_chat_model_s_choice_leaves_probabilities_and_never_hurts_its_pick(weights, pick, right):
    shares = sorted((weight / (sum(weights) + 0.1) for weight in weights), reverse=True)
    found = Classification(
        candidates=[Candidate(intent=str(n), confidence=s) for n, s in enumerate(shares)]
    )
    chosen = ["0", "1", None][pick]
    check = Check(
        version=1,
        golden=100,
        asked=100,
        failed=0,
        classifier_right=0,
        chat_right=0,
        chosen_rightly=right,
    )
    after = {one.intent: one.confidence for one in weigh(found, chosen, check).candidates}
    assert sum(after.values()) <= 1.001
    if chosen:
        assert after[chosen] >= shares[pick] - 1e-4
    if right < 10:
        assert after["0"] == pytest.approx(shares[0], abs=1e-4)


@pytest.mark.parametrize(
    ("message", "parts"),
    [
        ("Where is it? Also, can I pay later?", ["Where is it?", "can I pay later?"]),
        ("cancel my order, and then book a court", ["cancel my order", "book a court"]),
        ("mau pesan nasi dan sewa lapangan besok", ["mau pesan nasi", "sewa lapangan besok"]),
        ("Do you sell salt and pepper?", []),
        ("It costs 3.50 at the Andover branch", []),
    ],
)
def test_clauses(message, parts):
    assert [message[start:end] for start, end in clauses(message, ["en", "id"])] == parts

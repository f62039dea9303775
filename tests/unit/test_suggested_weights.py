import numpy as np

from core.signals.suggesting import suggest

WEIGHTS = {"strong": 1, "weak": 1, "idle": 4, "rare": 3}


def simulated(seed, effects, size=2_000):
    rng = np.random.default_rng(seed)
    counts = (rng.random((size, 4)) < [0.3, 0.3, 0.3, 0.002]).astype(int)
    converted = rng.random(size) < 1 / (1 + np.exp(2.5 - counts @ effects))
    return suggest(counts.tolist(), converted.tolist(), WEIGHTS, 5)


def test_weights_follow_the_effects_keep_their_sum_and_spare_a_rare_signal():
    found = simulated(1, [2, 1, -0.5, 0], 8_000)
    assert found.suggested.weights == {"strong": 4, "weak": 2, "idle": 0, "rare": 3}
    assert 2 < found.suggested.threshold <= 4
    assert found.is_better
    assert found.suggested.ranking > 0.7 > found.current.ranking
    assert (found.fitted_on, found.checked_on) == (5_600, 2_400)


def test_signals_that_mean_nothing_rarely_get_a_suggestion():
    assert sum(not isinstance(simulated(seed, [0] * 4), str) for seed in range(60)) <= 2


def test_too_little_data_is_a_reason_and_never_a_number():
    assert "needs 200 conversations" in simulated(1, [2, 1, 0, 0], 150)
    assert "There are 0" in suggest([], [], WEIGHTS, 5)
    assert "fired often enough" in suggest([[0] * 4] * 300, [True, False] * 150, WEIGHTS, 5)
    assert "one stretch" in suggest([[1] * 4] * 300, [True] * 50 + [False] * 250, WEIGHTS, 5)

from datetime import date

import pytest

from bench.quality.coverage import SCENARIOS, simulate
from core.checks.weighting import Cell, estimate
from core.statistics.proportions import Tally, more_trials, proportion


def cells(client="a", day=1, probability=0.1, **outcomes):
    return [
        Cell(client, date(2027, 1, day), "sales", probability, outcome, count)
        for outcome, count in outcomes.items()
    ]


@pytest.mark.parametrize(
    ("hits", "trials", "interval"),
    [(5, 100, (0.0164, 0.1128)), (0, 50, (0, 0.0711)), (3, 3, (0.2924, 1))],
)
def test_equal_weights_give_the_textbook_exact_interval(hits, trials, interval):
    found = proportion([Tally(hits, trials, weight=1 / 0.03)])
    assert (found.low, found.high) == pytest.approx(interval, abs=1e-4)
    assert found.effective_trials == pytest.approx(trials)


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_interval_holds_the_truth_95_times_in_100(name):
    found = simulate(SCENARIOS[name], 400)
    assert found.covered >= 0.93
    assert found.mean == pytest.approx(found.truth, abs=0.008)


def test_the_checks_said_to_be_needed_just_reach_two_points():
    total = 200 + more_trials(proportion([Tally(20, 200)]), 0.02)
    reached = proportion([Tally(round(total / 10), total)])
    assert 0.038 < reached.high - reached.low <= 0.04
    assert more_trials(reached, 0.02) == 0


def test_without_a_verdict_there_is_no_number():
    for found in (estimate("", []), estimate("", cells(unchecked=5, cant_tell=2))):
        assert (found.rate, found.low, found.high, found.more_needed) == (None,) * 4


def test_a_client_counts_by_its_traffic_not_by_its_checks():
    rarely = cells("a", probability=0.01, wrong_answer=5, right=5)
    found = estimate("", rarely + cells("b", probability=0.1, right=100))
    assert (found.rate, found.checked, found.wrong) == (pytest.approx(0.25), 110, 5)
    assert found.effective < 37


def test_skips_bound_the_rate_and_unchecked_days_are_reported():
    found = estimate(
        "", cells(right=12, needed_person=4, skipped=3, cant_tell=1) + cells(day=2, unchecked=60)
    )
    assert (found.rate, found.unseen_share) == pytest.approx((0.25, 0.75))
    bounds = (found.rate_if_undecided_right, found.rate_if_undecided_wrong)
    assert bounds == pytest.approx((0.2, 0.4))

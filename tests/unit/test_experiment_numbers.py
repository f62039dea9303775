import json
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.experiments import decisions, false_winners, worlds
from core.experiments import hashing, sentences
from core.experiments.judging import Group, judge
from core.experiments.metrics import METRICS, p_value
from core.experiments.planning import Traffic, plan_for
from core.experiments.records import Design, Variant
from core.statistics import sequential
from core.statistics.sample_ratio import sample_ratio
from core.statistics.sequential import Sample, sample_of
from tests.needs import missing, public_data

CONVERSION = METRICS["conversion"]


def arm(name, hits, units, weight=1):
    return Group(name, weight, units, sample_of(np.arange(units) < hits, np.ones(units)))


def numbers(name, values):
    return Group(name, 1, len(values), sample_of(values, np.ones(len(values))))


@pytest.mark.parametrize(("unit", "place"), [("a", 0.0505), ("b", 0.2696), ("café", 0.6052)])
def test_a_unit_is_hashed_as_a_browser_would(unit, place):
    assert hashing.bucket("seed", unit) == place


def test_assignment_passes_growthbooks_own_cases():
    cases = json.loads((public_data("growthbook") / "cases.json").read_text())
    second = [case for case in cases["hash"] if case[2] == 2]
    assert len(second) == 7
    assert [hashing.bucket(seed, unit) for seed, unit, *_ in second] == [one[3] for one in second]
    for _, (size, coverage, weights), expected in cases["getBucketRange"]:
        if 0 <= coverage <= 1 and (not weights or (len(weights), sum(weights)) == (size, 1)):
            found = hashing.ranges(weights or [1 / size] * size, coverage)
            assert np.allclose(found, expected)
    for _, place, arms, expected in cases["chooseVariation"]:
        assert hashing.arm_at(place, arms) == (None if expected < 0 else expected)


def test_nobody_changes_arm_as_a_rollout_grows():
    small, half, whole = (
        [hashing.assign("test", f"v{n}", [0.5, 0.25, 0.25], share) for n in range(4000)]
        for share in (0.1, 0.5, 1)
    )
    for before, after in ((small, half), (half, whole)):
        assert all(old in {None, new} for old, new in zip(before, after, strict=True))
    assert small.count(None) == pytest.approx(3600, abs=60)
    assert Counter(whole) == pytest.approx({0: 2000, 1: 1000, 2: 1000}, abs=90)


def test_an_empty_arm_withholds_the_verdict_unless_it_was_planned():
    found = judge([arm("A", 50, 500), arm("B", 150, 500), arm("C", 0, 0)])
    assert (found.srm.chi_square, found.srm.degrees_of_freedom) == (pytest.approx(500), 2)
    assert [one.verdict for one in found.comparisons] == ["invalid", "invalid"]
    assert found.winner is None
    assert "chi-square 500, 2 degrees of freedom, p < 0.001" in sentences.verdict(found, CONVERSION)

    found = judge([arm("A", 50, 500, 50), arm("B", 150, 500, 50), arm("C", 0, 0, 0)])
    assert (found.srm_p, found.winner.variant) == (1, "B")


def test_the_first_visitor_of_a_small_arm_is_no_mismatch():
    assert not sample_ratio([0, 1], [95, 5]).mismatch
    assert sample_ratio([0, 8], [95, 5]).mismatch
    assert sample_ratio([1, 500, 500], [0, 1, 1]).mismatch


def test_twenty_against_eighty_in_200000_is_six_standard_errors():
    found = judge([arm("A", 20, 200_000), arm("B", 80, 200_000)]).comparisons[0]
    assert found.p_fixed == pytest.approx(1.96e-9, rel=0.01)
    assert (p_value(found.p_fixed), p_value(found.p_sequential)) == ("p < 0.001", "p < 0.001")
    assert (found.verdict, found.lift) == ("better", pytest.approx(3))


@pytest.mark.parametrize(
    "groups",
    [
        [arm("A", 0, 50), arm("B", 0, 50)],
        [arm("A", 50, 50), arm("B", 50, 50)],
        [arm("A", 0, 1), arm("B", 1, 1)],
        [arm("A", 0, 0), arm("B", 0, 0)],
        [numbers("A", [0.1] * 3000), numbers("B", [0.1] * 2999)],
    ],
)
def test_what_cannot_be_computed_is_no_number(groups):
    found = judge(groups)
    one = found.comparisons[0]
    assert (one.verdict, one.p_fixed, one.p_sequential) == ("undecided", None, None)
    assert sentences.verdict(found, CONVERSION).startswith("Not enough data")


def test_a_few_units_decide_nothing_however_far_apart():
    found = judge([numbers("A", [1, 1.0001, 1]), numbers("B", [2, 2.0001, 2])]).comparisons[0]
    assert (found.verdict, found.p_sequential) == ("undecided", None)


def test_a_control_without_conversions_can_be_beaten_but_gives_no_lift():
    found = judge([arm("A", 0, 2000), arm("B", 40, 2000)])
    assert (found.winner.variant, found.winner.lift) == ("B", None)
    assert sentences.verdict(found, CONVERSION) == (
        "B is better than A on conversion: 2.0% against 0.0% (likely +1.0 to +3.0 points)."
    )


def test_one_huge_value_makes_no_winner():
    assert (
        judge([numbers("A", [1, 2] * 500), numbers("B", [1, 2] * 499 + [1e9] * 2)]).winner is None
    )


def test_less_is_better_for_a_guardrail():
    groups = [arm("A", 300, 2000), arm("B", 150, 2000)]
    assert judge(groups).comparisons[0].verdict == "worse"
    assert judge(groups, lower_is_better=True).comparisons[0].verdict == "better"


def test_more_variants_need_more_evidence():
    a, b = arm("A", 200, 2000), arm("B", 266, 2000)
    alone, among = judge([a, b]), judge([a, b, arm("C", 200, 2000), arm("D", 200, 2000)])
    assert (alone.of("B").verdict, among.of("B").verdict) == ("better", "undecided")
    assert among.of("B").p_sequential == pytest.approx(3 * alone.of("B").p_sequential)


def test_a_narrow_interval_says_that_nothing_matters():
    found = judge([arm("A", 5000, 50_000), arm("B", 5020, 50_000)])
    assert sentences.verdict(found, CONVERSION, effect=0.2).startswith("No difference that matters")
    assert sentences.verdict(found, CONVERSION, effect=0.02).startswith("No winner")


samples = st.builds(Sample, st.integers(30, 10**6), st.floats(-50, 50), st.floats(0.01, 1000))


@given(samples, samples, st.integers(1, 4))
def test_p_value_and_both_intervals_tell_one_story(control, variant, variants):
    found = sequential.sequential(control, variant, variants)
    assert (found.p < 0.05) == (not found.difference.low <= 0 <= found.difference.high)
    if relative := sequential.lift_interval(control, variant, found):
        assert relative.low <= sequential.lift(control, variant) <= relative.high
        assert (found.p < 0.05) == (not relative.low <= 0 <= relative.high)


@pytest.mark.parametrize(
    "name",
    [
        "3 % conversion, 500 visitors a day in each arm",
        "The same 300 visitors keep coming back",
        "One in 1,000, split 95/5",
        "Heavy-tailed revenue, split 90/10",
    ],
)
def test_identical_arms_read_daily_rarely_get_a_winner(name):
    ours, usual, *_ = false_winners.simulate(false_winners.SCENARIOS[name], 300)
    assert ours <= 0.05 < usual


def test_the_simulated_visitors_are_summed_as_real_ones_are():
    y, x = worlds.conversations(np.random.default_rng(1), [40] * 5, 0.2, 2, 3)
    summed = worlds.returning(0.2, 2, 3)(np.random.default_rng(1), [40] * 5)[2]
    assert vars(sample_of(y[2], x[2])) == pytest.approx(vars(summed))


def test_a_rise_is_found_no_later_than_by_growthbooks_formula():
    days = np.array(decisions.decision_days(0.3, 100, days=40))
    assert (days[:, 0] <= days[:, 1:].min(axis=1)).all()
    assert np.median(days[:, 0]) < np.median(days[:, 1])


@pytest.mark.parametrize("weights", [[1, 1], [2, 1, 1]])
def test_the_planned_size_gives_the_promised_power(weights):
    _, power = decisions.planned_power(worlds.coin, Sample(1, 0.1, 0.09), 0.1, weights, 1000)
    assert power == pytest.approx(0.8, abs=0.04)


def test_a_plan_counts_days_at_the_share_of_traffic_and_refuses_the_impossible():
    design = Design(name="x", variants=[Variant(name="A"), Variant(name="B")])
    whole, tenth = (plan_for(design, Traffic(200, Sample(1, 0.1, 0.09)), n) for n in (100, 10))
    assert whole.visitors == tenth.visitors
    assert (whole.days, tenth.days) == (-(-whole.visitors // 200), -(-whole.visitors // 20))
    assert "from 10.0% to 12.0%" in whole.summary
    assert plan_for(design, Traffic(200, Sample(1, 0.9, 0.09))).visitors is None


def test_fixed_horizon_figures_match_statsmodels():
    try:
        from bench.experiments.agreement import largest_differences
    except ModuleNotFoundError:
        missing("statsmodels")
    assert max(largest_differences(10).values()) < 1e-8

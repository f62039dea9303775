import pytest
from scipy.stats import binomtest, t

from core.analytics.contrasts import contrasts
from core.analytics.figures import Figures


def figures(converted, conversations, **more):
    zeros = {name: 0 for name, field in Figures.model_fields.items() if field.is_required()}
    given = {"converted_conversations": converted, "conversations": conversations}
    return Figures(**zeros | {"period": "", "first_day": None, "last_day": None} | given | more)


def verdicts(*groups):
    total = figures(*map(sum, zip(*groups, strict=True)))
    return [one.verdict for one in contrasts([figures(*group) for group in groups], total)]


def test_intervals_are_those_of_scipy():
    assert figures(7, 90).intervals["conversion"] == pytest.approx(binomtest(7, 90).proportion_ci())
    depth = figures(0, 4, messages=3 + 4 + 4 + 5, squared_messages=9 + 16 + 16 + 25)
    assert depth.intervals["depth"] == pytest.approx(t.interval(0.95, 3, 4, (2 / 3 / 4) ** 0.5))


def test_twenty_against_eighty_in_200_000_is_a_clear_difference():
    assert verdicts((20, 200_000), (80, 200_000)) == ["worse", "better"]
    assert figures(80, 200_000).change("conversion", figures(20, 200_000)).excludes_zero


def test_none_of_fifty_twice_is_not_enough_data():
    assert verdicts((0, 50), (0, 50)) == ["too_few", "too_few"]
    change = figures(0, 50).change("conversion", figures(0, 50))
    assert change.low < change.value == 0 < change.high
    assert figures(0, 50).change("conversion", figures(0, 0)) is None


def test_among_many_groups_one_needs_more_to_stand_out():
    assert verdicts((123, 1000), (1900, 19_000))[0] == "better"
    assert set(verdicts((123, 1000), *[(100, 1000)] * 19)) == {"alike"}

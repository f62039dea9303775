"""The fixed-horizon figures beside statsmodels'."""

import numpy as np
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.proportion import confint_proportions_2indep, proportions_ztest
from statsmodels.stats.weightstats import CompareMeans

from bench.experiments.worlds import Array
from core.statistics.sequential import fixed_horizon, sample_of


def _ours(control: Array, variant: Array) -> list[float]:
    a, b = (sample_of(arm, np.ones(len(arm))) for arm in (control, variant))
    found = a and b and fixed_horizon(a, b)
    assert found
    return [found.p, *found.difference]


def largest_differences(runs: int) -> dict[str, float]:
    """Relative, over p-values and the ends of intervals, or over standard errors."""
    rng = np.random.default_rng(7)
    pairs: dict[str, list[tuple[float, float]]] = {"yes or no": [], "numbers": [], "clustered": []}
    for _ in range(runs):
        sizes = rng.integers(50, 2000, 2)
        a, b = ((rng.random(size) < rng.uniform(0.2, 0.3)).astype(float) for size in sizes)
        ends = confint_proportions_2indep(b.sum(), len(b), a.sum(), len(a), method="wald")
        theirs = [proportions_ztest([b.sum(), a.sum()], [len(b), len(a)])[1], *ends]
        pairs["yes or no"] += zip(_ours(a, b), theirs, strict=True)

        a, b = (rng.lognormal(0, rng.uniform(1, 1.2), size) for size in sizes)
        means = CompareMeans.from_data(b, a)
        theirs = [means.ttest_ind(usevar="unequal")[1], *means.tconfint_diff(usevar="unequal")]
        pairs["numbers"] += zip(_ours(a, b), theirs, strict=True)

        visitor = rng.integers(0, 200, sizes[0] + 200)
        value = rng.normal(rng.normal(size=200)[visitor])
        fit = OLS(value, np.ones(len(value))).fit(cov_type="cluster", cov_kwds={"groups": visitor})
        sample = sample_of(np.bincount(visitor, value), np.bincount(visitor))
        assert sample
        pairs["clustered"].append((sample.noise**0.5, fit.bse[0]))
    return {
        name: max(abs(one / other - 1) for one, other in found) for name, found in pairs.items()
    }


def measure() -> None:
    for name, difference in largest_differences(200).items():
        print(f"Against statsmodels, {name}: at most {difference:.0e} apart")

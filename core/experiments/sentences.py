"""A verdict in words that need no statistics."""

from core.experiments.judging import Analysis, Comparison
from core.experiments.metrics import Metric, change, p_value
from core.statistics.sequential import LEAST_UNITS, Interval

_WIDEST_LIFT = 3


def _listed(items: list[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]] if items[1:] else items)


def telling_lift(found: Comparison) -> Interval | None:
    """While the control's mean is barely known, the lift may span thousands of percent."""
    ends = found.lift_interval
    return ends if ends and ends.high - ends.low <= _WIDEST_LIFT and ends.low > -1 else None


def span_of(found: Comparison, metric: Metric) -> str:
    """The sequential interval: relative if that says anything, and else in the metric's unit."""
    if ends := telling_lift(found):
        return " to ".join(map(change, ends))
    span = " to ".join(map(metric.show_difference, found.interval or ()))
    return span.replace(" points to", " to") or "–"


def ratio_check(analysis: Analysis) -> str:
    if (ratio := analysis.srm) is None:
        return "There is nobody to check yet."
    seen = _listed([f"{arm.units:,}" for arm in analysis.arms])
    planned = "/".join(f"{100 * arm.planned_share:.3g}" for arm in analysis.arms)
    test = p_value(ratio.p)
    if ratio.chi_square is not None:
        freedom = f"{ratio.degrees_of_freedom} degree{'s' * (ratio.degrees_of_freedom != 1)}"
        test = f"chi-square {round(ratio.chi_square, 1):,.12g}, {freedom} of freedom, {test}"
    fits = "does not fit" if ratio.mismatch else "fits"
    return f"The arms hold {seen}, which {fits} the planned split of {planned} ({test})."


def decided(analysis: Analysis, found: Comparison, metric: Metric) -> str:
    control = analysis.arms[0]
    means = f"{metric.show(analysis.mean(found.variant))} against {metric.show(control.mean)}"
    size = "" if found.lift is None else f", a change of {change(found.lift)}"
    return (
        f"{found.variant} is {found.verdict} than {control.name} on {metric.label}: {means}{size} "
        f"(likely {span_of(found, metric)})."
    )


def _too_little(analysis: Analysis, units: str) -> str:
    if len({arm.mean for arm in analysis.arms}) == 1 and analysis.arms[0].mean is not None:
        return f"Not enough data: all {units} so far have the same value."
    return f"Not enough data: each arm needs {LEAST_UNITS} {units} with values that vary."


def is_flat(analysis: Analysis, effect: float) -> bool:
    """Every variant is known to be within `effect` of the control."""
    return all(
        one.verdict == "undecided"
        and one.lift_interval
        and max(map(abs, one.lift_interval)) < effect
        for one in analysis.comparisons
    )


def verdict(
    analysis: Analysis,
    metric: Metric,
    units: str = "visitors",
    effect: float | None = None,
    *,
    ended: bool = False,
) -> str:
    if analysis.mismatch:
        return f"No verdict, because of a sample-ratio mismatch. {ratio_check(analysis)}"
    tested = [one for one in analysis.comparisons if one.interval]
    if not tested:
        return _too_little(analysis, units)
    winner = analysis.winner
    settled = [one for one in tested if one.verdict != "undecided"]
    settled.sort(key=lambda one: (one is not winner, one.verdict))
    said = [decided(analysis, one, metric) for one in settled]
    if sum(one.verdict == "better" for one in settled) > 1:
        said.append("The test does not say which of the better ones is best.")
    if not settled:
        flat = effect is not None and is_flat(analysis, effect)
        said.append(
            f"No difference that matters: any change is under the {effect:.0%} that was looked for."
            if flat
            else f"No winner{'' if ended else ' so far'}."
        )
    said += [
        f"{one.variant} may change {metric.label} by anything from {span_of(one, metric)}."
        for one in tested
        if one.verdict == "undecided"
    ]
    said += [
        f"{one.variant} has too little data." for one in analysis.comparisons if not one.interval
    ]
    return " ".join(said)

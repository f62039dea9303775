"""Groups side by side, and which of them convert differently."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.analytics.contrasts import Contrast, Verdict, contrasts
from core.analytics.figures import Measure
from core.analytics.funnel import Funnel, Group, as_csv
from pages.measure.funnel import address, cells, charts
from pages.parts import draw
from pages.parts.draw import Tag, safe

_MOST_DOTS = 10
_MOST_NAMED = 4
# A group has few conversations a day, so its daily line is mostly noise.
_DAILY_UNTIL = 21
_TAGS: dict[Verdict, Tag] = {
    "better": ("Better", "good"),
    "worse": ("Worse", "bad"),
    "alike": ("No clear difference", "plain"),
    "too_few": ("Not enough data", "plain"),
}


def _sentence(groups: Sequence[Group], found: Sequence[Contrast]) -> str:
    def named(verdict: Verdict) -> str:
        theirs = [
            f"{group.name} ({group.total.conversion:.1%} against {one.others:.1%})"
            for group, one in zip(groups, found, strict=True)
            if one.verdict == verdict
        ]
        more = len(theirs) - _MOST_NAMED
        return ", ".join(theirs[:_MOST_NAMED]) + f" and {more} more" * (more > 0)

    if len(groups) == 1:
        return f"There is only {groups[0].name}, and so nothing to compare."
    if all(one.verdict == "too_few" for one in found):
        return "Not enough data to say which converts better."
    sides = {"better": named("better"), "worse": named("worse")}
    said = [f"Converting {side} than the rest: {names}." for side, names in sides.items() if names]
    return " ".join(said) or "None converts clearly better or worse than the rest."


def _dots(groups: Sequence[Group], measure: Measure) -> None:
    known = [(one.name, found) for one in groups if (found := one.total.estimate(measure))]
    known = sorted(known[:_MOST_DOTS], key=lambda pair: pair[1].value)
    places = list(range(len(known)))
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": [found.value for _, found in known],
        "y": places,
        "marker": {"size": 9, "color": charts.TEAL},
        "error_x": {
            "array": [found.high - found.value for _, found in known],
            "arrayminus": [found.value - found.low for _, found in known],
            "color": charts.TEAL,
        },
        "hoverinfo": "text",
        "text": [
            f"{cells.number(measure, found.value)} ({cells.interval(measure, found)})"
            for _, found in known
        ],
    }
    names = [charts.label(name) for name, _ in known]
    charts.show(
        [trace],
        f"{cells.NAMES[measure]} of each, with its interval",
        xaxis=charts.axis(measure) | {"rangemode": "tozero"},
        yaxis={"tickvals": places, "ticktext": names, "zeroline": False},
    )


def show(funnel: Funnel, bar: DeltaGenerator) -> None:
    with bar:
        options = {name: f"By {text.lower()}" for name, text in address.DIMENSIONS.items()}
        dimension = address.choose("Compare", "compare", options, "intent", 165)
        measure, by = cells.choose_measure(), cells.usual_grain(funnel, _DAILY_UNTIL)
        groups = funnel.groups(dimension)
        cells.download(funnel, f"by-{dimension}", lambda: as_csv([one.total for one in groups]))
    if not groups:
        draw.empty("No conversations in this period", "There are only views of the widget.")
        return
    found = contrasts([group.total for group in groups], funnel.total)
    draw.notice(_sentence(groups, found), "plain")
    left, right = st.columns([2, 3], gap="medium")
    with left:
        _dots(groups, measure)
    with right:
        largest = groups[: len(charts.COLOURS)]
        charts.trend(funnel, {one.name: funnel.trend(one.facts, by) for one in largest}, measure)
    rows = []
    for group, contrast in zip(groups, found, strict=True):
        figures = cells.row(group.total, **{dimension: group.name})
        rows.append([safe(group.name), *figures, draw.tag(*_TAGS[contrast.verdict])])
    cells.table([address.DIMENSIONS[dimension], *cells.COLUMNS, "Converts"], rows)
    draw.muted(
        f"Bars and bands are 95% intervals. The lines are of the five largest, by {by}. These "
        "groups were not drawn by lot: to learn whether a change causes conversions, run an "
        "experiment."
    )

"""Every metric of every variant in one table, with the intervals drawn on one scale."""

from collections.abc import Mapping, Sequence

import streamlit as st

from core.experiments.judging import Analysis, Comparison
from core.experiments.metrics import Metric, change, p_value
from core.experiments.sentences import span_of, telling_lift
from pages.parts.draw import Tone, safe, tag

Measured = tuple[str, Metric, Analysis]
"""With the name of its row."""

_TONES: dict[str, Tone] = {"better": "good", "worse": "bad"}
READING = (
    "The interval and the sequential p-value hold however often you look, and allow for the number "
    "of variants. They give the verdict. The fixed-horizon p-value is the usual test's: it holds "
    "only for one variant and one look, at a size chosen beforehand."
)


def _ends(analysis: Analysis, found: Comparison) -> Sequence[float]:
    """As shares of the control's mean."""
    if relative := telling_lift(found):
        return relative
    base = abs(analysis.arms[0].mean or 0)
    return [end / base for end in found.interval] if base and found.interval else []


def _bar(analysis: Analysis, found: Comparison, scale: float) -> str:
    if not (ends := _ends(analysis, found)) or found.lift is None:
        return ""
    low, high, middle = (50 + 50 * max(-1, min(1, one / scale)) for one in (*ends, found.lift))
    return (
        f'<div class="sb-range sb-is-{found.verdict}" aria-hidden="true">'
        f'<i style="left:{low:.1f}%;width:{high - low:.1f}%"></i><b style="left:{middle:.1f}%"></b>'
        "</div>"
    )


def _why_not(analysis: Analysis) -> str:
    means = {arm.mean for arm in analysis.arms}
    if analysis.mismatch:
        return "Withheld: a sample-ratio mismatch"
    if means == {None}:
        return "Nothing recorded"
    return "The same for every visitor" if len(means) == 1 else "Not enough data"


def _cells(metric: Metric, analysis: Analysis, found: Comparison, scale: float) -> str:
    means = (metric.show(mean) for mean in (analysis.arms[0].mean, analysis.mean(found.variant)))
    cells = "".join(f"<td>{mean}</td>" for mean in means)
    if analysis.mismatch or not found.interval:
        return f'{cells}<td colspan="5" class="sb-muted">{_why_not(analysis)}</td>'
    size = (
        metric.show_difference(found.difference or 0) if found.lift is None else change(found.lift)
    )
    if tone := _TONES.get(found.verdict):
        size += f" {tag(found.verdict, tone)}"
    usual = " to ".join(map(metric.show_difference, found.fixed_interval or ()))
    return (
        f"{cells}<td>{size}</td><td>{_bar(analysis, found, scale)}</td>"
        f"<td>{span_of(found, metric)}</td>"
        f"<td>{safe(p_value(found.p_sequential))}</td>"
        f'<td title="95% interval of the difference: {usual}">{safe(p_value(found.p_fixed))}</td>'
    )


def show(groups: Mapping[str, Sequence[Measured]]) -> None:
    """By heading."""
    analyses = [analysis for group in groups.values() for *_, analysis in group]
    ends = [abs(end) for a in analyses for one in a.comparisons for end in _ends(a, one)]
    scale = 1.05 * min(3, max(ends, default=1))
    control, *variants = analyses[0].arms
    several = len(variants) > 1
    heads = ["", *[""] * several, control.name, "Variant" if several else variants[0].name]
    heads += ["Change", "", "95% interval", "Sequential", "Fixed horizon"]
    rows = [f"<tr>{''.join(f'<th>{safe(head)}</th>' for head in heads)}</tr>"]
    for heading, group in groups.items():
        if heading and group:
            rows.append(f'<tr><td colspan="{len(heads)}" class="sb-group">{heading}</td></tr>')
        for title, metric, analysis in group:
            for place, found in enumerate(analysis.comparisons):
                name = f'<td title="{safe(metric.definition)}">{safe(title) * (not place)}</td>'
                name += f'<td class="sb-name">{safe(found.variant)}</td>' * several
                rows.append(f"<tr>{name}{_cells(metric, analysis, found, scale)}</tr>")
    table = f'<table class="sb-table sb-figures">{"".join(rows)}</table>'
    st.html(f'<div style="overflow-x:auto">{table}</div>')

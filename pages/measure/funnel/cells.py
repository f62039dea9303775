"""Figures as HTML. Each is a link to its conversations."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import streamlit as st

from core.analytics.figures import DEFINITIONS, MEASURES, Estimate, Figures, Measure, Subset
from core.analytics.funnel import Funnel, Grain
from pages.measure.funnel import address
from pages.parts import session
from pages.parts.draw import safe

NAMES: dict[Measure, str] = {name: name.capitalize() for name in MEASURES} | {
    "resolved": "Resolved alone"
}
_BEHIND: dict[Measure, Subset] = {
    "engagement": "all",
    "depth": "all",
    "engaged": "engaged",
    "conversion": "converted",
    "resolved": "resolved",
}
_BASES: dict[Measure, str] = {
    "engagement": "{:,} of {:,} visitors",
    "depth": "{:,} messages in {:,}",
    "engaged": "{:,} of {:,}",
    "conversion": "{:,} of {:,}",
    "resolved": "{:,} of {:,}",
}
_GRAINS: dict[Grain, str] = {"day": "By day", "week": "By week", "month": "By month"}
COLUMNS = ("Visitors", "Conversations", *NAMES.values())


def number(measure: Measure, value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}" if measure == "depth" else f"{value:.1%}"


def interval(measure: Measure, found: Estimate) -> str:
    return f"{number(measure, found.low).rstrip('%')}–{number(measure, found.high)}"


def link(text: object, href: str, hint: str = "") -> str:
    return f'<a href="{safe(href)}" title="{safe(hint)}">{safe(text)}</a>'


def links(targets: Mapping[str, str]) -> None:
    drawn = " &emsp; ".join(link(text, href) for text, href in targets.items())
    st.html(f'<div class="sb-funnel">{drawn}</div>')


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The cells are HTML."""
    hints = {NAMES[name]: f' title="{safe(text)}"' for name, text in DEFINITIONS.items()}
    head = "".join(f"<th{hints.get(name, '')}>{safe(name)}</th>" for name in header)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    drawn = f'<table class="sb-table"><tr>{head}</tr>{body}</table>'
    st.html(f'<div class="sb-funnel sb-rows">{drawn}</div>')


def _figure(figures: Figures, measure: Measure, narrowed: Mapping[str, object]) -> str:
    if (value := getattr(figures, measure)) is None:
        return "–"
    hint = _BASES[measure].format(*figures.basis(measure))
    if found := figures.estimate(measure):
        hint += f". 95% interval: {interval(measure, found)}"
    return link(number(measure, value), address.drill(show=_BEHIND[measure], **narrowed), hint)


def row(figures: Figures, **narrowed: object) -> list[str]:
    """Under COLUMNS."""
    return [
        f"{figures.visitors:,}",
        link(f"{figures.conversations:,}", address.drill(**narrowed)),
        *(_figure(figures, measure, narrowed) for measure in MEASURES),
    ]


def _change(measure: Measure, now: Figures, before: Figures | None) -> str:
    """Coloured only if its interval leaves out zero."""
    if not (before and (found := now.change(measure, before))):
        return ""

    def signed(value: float) -> str:
        return f"{value:+.2f}" if measure == "depth" else f"{value * 100:+.1f} pt"

    tone = ("good" if found.value > 0 else "bad") if found.excludes_zero else "plain"
    hint = (
        f"Against {number(measure, getattr(before, measure))} from {before.first_day} to "
        f"{before.last_day}. 95% interval: {signed(found.low)} to {signed(found.high)}"
        f"{'' if found.excludes_zero else ', so it may be chance'}."
    )
    return f'<span class="sb-tag sb-{tone}" title="{safe(hint)}">{signed(found.value)}</span>'


def card(name: str, definition: str, figure: str, *notes: str) -> str:
    key = name.lower().replace(" ", "-")
    return (
        f'<div class="sb-card"><span class="sb-term" tabindex="0" aria-describedby="is-{key}">'
        f'{name}</span><span role="tooltip" id="is-{key}">{safe(definition)}</span>{figure}'
        f"{''.join(f'<small>{safe(note)}</small>' for note in notes)}</div>"
    )


def cards(drawn: Iterable[str]) -> None:
    st.html(f'<div class="sb-funnel sb-cards">{"".join(drawn)}</div>')


def _why_unknown(funnel: Funnel, measure: Measure) -> str:
    if measure != "engagement":
        return "None handled by Signalbox" if funnel.total.conversations else "No conversations"
    if funnel.selection.filters.intent or funnel.selection.filters.language:
        return "A view has no intent or language"
    return "No views of the widget"


def headline(funnel: Funnel) -> None:
    total, drawn = funnel.total, []
    for measure in MEASURES:
        part, whole = total.basis(measure)
        notes = [_BASES[measure].format(part, whole) if whole else _why_unknown(funnel, measure)]
        if found := total.estimate(measure):
            notes.append(f"95% interval {interval(measure, found)}")
        figure = _figure(total, measure, {}) + _change(measure, total, funnel.previous)
        drawn.append(card(NAMES[measure], DEFINITIONS[measure], figure, *notes))
    cards(drawn)


def choose_measure() -> Measure:
    return address.choose("Figure", "figure", NAMES, "conversion", 145)


def usual_grain(funnel: Funnel, days_until: int = 45) -> Grain:
    length = (funnel.days[1] - funnel.days[0]).days if funnel.days else 0
    return "day" if length < days_until else "week" if length < 200 else "month"


def choose_grain(funnel: Funnel) -> Grain:
    return address.choose("Step", "by", _GRAINS, usual_grain(funnel), 115)


def download(funnel: Funnel, what: str, csv: Callable[[], bytes]) -> None:
    sources = funnel.selection.sources
    whose = sources[0].slug if len(sources) == 1 else "all-clients"
    name = f"{whose}-{what}{'-simulated' * funnel.facts.simulated}.csv"
    st.download_button(
        "CSV", session.deferred(csv), name, icon=":material/download:", on_click="ignore"
    )

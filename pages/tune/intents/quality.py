"""Which intents get mixed up, and which labels look wrong."""

from collections import Counter
from dataclasses import replace
from html import escape

import plotly.graph_objects as go
import streamlit as st

from core.intents import examples, quality
from core.intents.examples import Stored
from core.intents.model import IntentModel
from core.intents.quality import Suspect
from core.intents.records import Example
from pages.parts import actions, draw
from pages.tune.intents.view import View

_IN_MATRIX = 20
_OVERLAPS = 15
_SUSPECTS = 12
_COLOURS = {
    "light": ("#10181d", "#5eead4", "#f1f5f9", "#ef4444"),
    "dark": ("#e2e8f0", "#0f766e", "#1e293b", "#dc2626"),
}


def _matrix(model: IntentModel) -> None:
    counts, totals, errors = quality.confusions(model), Counter[str](), Counter[tuple[str, str]]()
    for (true, got), count in counts.items():
        totals[true] += count
        errors[min(true, got), max(true, got)] += count * (true != got)
    names = model.intents
    if len(names) > _IN_MATRIX and not st.toggle(f"Show all {len(names)} intents"):
        # In pairs, so that the intents which are mixed up stand next to each other.
        names = list(dict.fromkeys(name for pair, _ in errors.most_common() for name in pair))
        names = names[:_IN_MATRIX]
    cells = [[counts[true, got] for got in names] for true in names]
    # Mistakes are rare beside right answers, so each has a half of the scale to itself.
    shades = [
        [
            (-1 if true == got else 1) * (counts[true, got] / max(totals[true], 1)) ** 0.5
            for got in names
        ]
        for true in names
    ]
    ink, right, empty, wrong = _COLOURS[st.context.theme.type or "light"]
    labels = [escape(name) for name in names]
    figure = go.Figure(
        go.Heatmap(
            x=labels,
            y=labels,
            z=shades,
            zmin=-1,
            zmax=1,
            text=[[count or "" for count in row] for row in cells],
            customdata=cells,
            texttemplate="%{text}" if len(names) <= _IN_MATRIX else None,
            textfont={"size": 12, "color": ink},
            hovertemplate="%{customdata} of %{y} taken for %{x}<extra></extra>",
            colorscale=[[0, right], [0.5, empty], [1, wrong]],
            showscale=False,
            xgap=1,
            ygap=1,
        )
    )
    figure.update_xaxes(title="Taken for", type="category", automargin=True)
    figure.update_yaxes(title="Labelled as", type="category", autorange="reversed", automargin=True)
    height = min(220 + 24 * len(names), 1_200)
    figure.update_layout(height=height, margin=draw.NO_MARGIN)
    draw.chart(figure, "Confusion matrix")


def _overlaps(model: IntentModel) -> None:
    if not (found := quality.overlaps(model)):
        draw.empty("No two intents overlap", "None are mixed up in 5 % of their examples or more.")
        return
    draw.muted("Merge such a pair, or move the examples that sit between them.")
    draw.table(
        ["Intent", "and", "Mixed up", "For example"],
        [(o.one, o.other, f"{o.share:.0%} ({o.mixed_up})", o.sample) for o in found[:_OVERLAPS]],
    )


def _change(view: View, before: Stored, after: Example | None) -> None:
    with actions.changing("Saved. Train to use it."):
        examples.edit_examples(view.services, view.actor, view.slug, [(before, after)])


def _suspect(view: View, suspect: Suspect) -> None:
    example = suspect.example
    with st.container(key=f"row-suspect-{example.id}"):
        said, choice = st.columns([5, 2], vertical_alignment="center")
    with said.container(gap=None):
        draw.text(example.text, clip=True)
        draw.muted(
            f"Labelled {example.intent}, and also {suspect.likely}."
            if suspect.confidence is None
            else f"Labelled {example.intent}, but looks like {suspect.likely} "
            f"({suspect.confidence:.0%})."
        )
    with choice.container(horizontal=True, horizontal_alignment="right"):
        if suspect.confidence and st.button("Relabel", key=f"relabel-{example.id}", size="small"):
            _change(view, example, replace(example.example, intent=suspect.likely))
        if st.button("Remove", key=f"remove-{example.id}", size="small"):
            _change(view, example, None)


def _suspects(view: View, model: IntentModel | None) -> None:
    if not (found := quality.suspects(model, view.examples)):
        draw.empty("No label looks wrong", "No example is confidently taken for another intent.")
        return
    page = 1
    if len(found) > _SUSPECTS:
        last = -(-len(found) // _SUSPECTS)
        page = st.number_input(f"Page, of {last}", 1, last, width=160)
    with st.container(gap=None):
        for suspect in found[(page - 1) * _SUSPECTS : page * _SUSPECTS]:
            _suspect(view, suspect)


def show(view: View) -> None:
    newest = view.versions[0].version if view.versions else None
    if (model := view.model(newest)) is None or not quality.confusions(model):
        draw.empty("Nothing is measured yet", "Give each intent several examples, and train.")
        if quality.suspects(None, view.examples):
            _suspects(view, None)
        return
    draw.muted(
        f"Version {newest}, the newest. Each example was judged by a model that had not seen it."
    )
    matrix, overlaps, suspects = st.tabs(
        ["Confusion matrix", "Overlapping intents", "Probably mislabelled"], key="quality-tabs"
    )
    with matrix:
        _matrix(model)
    with overlaps:
        _overlaps(model)
    with suspects:
        _suspects(view, model)

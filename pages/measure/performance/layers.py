"""Which layer of the cascade gave each turn's intent."""

import plotly.graph_objects as go
import streamlit as st

from core.tracing.performance import Performance
from pages.measure.performance import charts
from pages.parts import draw

_LAYERS = {
    "rule": ("Rules", "#0b8fd6"),
    "local": ("Classifier", "#0d9488"),
    "llm": ("Chat model", "#7c6cf6"),
    "none": ("No intent needed or found", "#7c8ba1"),
}


def show(found: Performance) -> None:
    counts = found.total.layers
    if not (total := sum(counts.values())):
        draw.empty("Research has no cascade", "It gives the intents of chat turns.")
        return
    table, chart = st.columns([2, 3], gap="medium")
    with table:
        draw.table(
            ["Layer", "Turns", "Share"],
            [
                (label, f"{counts.get(layer, 0):,}", f"{counts.get(layer, 0) / total:.1%}")
                for layer, (label, _) in _LAYERS.items()
            ],
        )
    bars = [
        go.Bar(
            x=charts.periods(found),
            y=[period.layers.get(layer, 0) for period in found.periods],
            name=label,
            marker_color=colour,
        )
        for layer, (label, colour) in _LAYERS.items()
    ]
    figure = go.Figure(bars).update_layout(barmode="stack", barnorm="fraction")
    figure.update_yaxes(tickformat=".0%", hoverformat=".1%")
    with chart:
        charts.show(figure, "Each layer's share over time", 300)

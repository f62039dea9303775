"""The research graph, coloured by how far a run has come."""

from collections.abc import Sequence

import streamlit as st

from core.research.runs import WORKING, Status
from core.research.steps import Node, Step
from pages.parts.draw import safe

# A mark as well as a colour, for those who cannot tell colours apart.
_LOOKS = {
    "planned": ("idle", "", "not reached"),
    "working": ("info sb-busy", "● ", "working"),
    "warning": ("info sb-busy", "● ", "working"),
    "done": ("good", "✓ ", "done"),
    "empty": ("plain", "∅ ", "done, with no finding"),
    "degraded": ("warn", "! ", "done, with weaknesses"),
    "waiting": ("warn", "‖ ", "waiting for a person"),
    "stopped": ("plain", "× ", "stopped"),
}


def dimension_titles(steps: Sequence[Step]) -> dict[str, str]:
    return {
        step.dimension: step.text for step in steps if step.state == "planned" and step.dimension
    }


def diagram(steps: Sequence[Step], status: Status) -> None:
    latest = {(step.node, step.dimension): step.state for step in steps}

    def box(node: Node, label: str, dimension: str | None = None) -> str:
        state = latest.get((node, dimension), "planned")
        unfinished = state in {"working", "warning", "waiting"}
        if unfinished and status not in {*WORKING, "waiting"}:
            state = "stopped"
        tone, mark, meaning = _LOOKS[state]
        hint = safe(f"{label}: {meaning}")
        return f'<div class="sb-node sb-{tone}" title="{hint}">{mark}{safe(label)}</div>'

    def stage(node: Node) -> str:
        titles = dimension_titles(steps) if node == Node.RESEARCH_DIMENSION else {}
        if not titles:
            return box(node, node.value)
        branches = "".join(box(node, title, dimension) for dimension, title in titles.items())
        columns = 1 if len(titles) <= 3 else 2
        return f'<div class="sb-branches" style="--columns:{columns}">{branches}</div>'

    arrow = '<span class="sb-arrow" aria-hidden="true">→</span>'
    st.html(f'<div class="sb-graph">{arrow.join(map(stage, Node))}</div>')

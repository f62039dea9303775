"""The graph, marked with the path that a run took through it."""

from collections.abc import Sequence

import streamlit as st

from core.tracing.anatomy import STAGES, Row, path_taken
from pages.parts import draw
from pages.parts.draw import safe

_ARROW = '<span class="sb-arrow" aria-hidden="true">→</span>'


def _box(label: str, visits: Sequence[Row], *, waits: bool = False) -> str:
    """A mark as well as a colour, for those who cannot tell colours apart."""
    if waits:
        tone, mark, meaning = "warn", "‖ ", "waiting for a person"
    elif any(row.span.error for row in visits):
        tone, mark, meaning = "bad", "! ", "failed"
    elif visits:
        tone, mark, meaning = "good", "✓ ", "ran"
    else:
        tone, mark, meaning = "idle", "", "not taken"
    critical = " sb-critical" * any(row.critical for row in visits)
    times = f" ×{len(visits)}" * (len(visits) > 1)
    hint = safe(f"{label}: {meaning}")
    return (
        f'<div class="sb-node sb-{tone}{critical}" title="{hint}">{mark}{safe(label)}{times}</div>'
    )


def _stage(names: Sequence[str], rows: Sequence[Row], *, waiting: bool) -> str:
    """A node that fans out gets a box for each of its branches."""
    branches: dict[str, list[Row]] = {}
    for name in names:
        visits = [row for row in rows if row.span.kind == "node" and row.span.name == name]
        for row in visits:
            branches.setdefault(row.span.output.get("dimension", name), []).append(row)
        if not visits:
            branches[name] = []
    boxes = "".join(
        _box(label, visits, waits=waiting and label == "human_review")
        for label, visits in branches.items()
    )
    return (
        boxes
        if len(branches) == 1
        else f'<div class="sb-branches" style="--columns:1">{boxes}</div>'
    )


def show(kind: str, rows: Sequence[Row], *, waiting: bool) -> None:
    stages = _ARROW.join(_stage(names, rows, waiting=waiting) for names in STAGES[kind])
    st.html(
        '<div class="sb-graph sb-path" role="group" aria-label="The graph, and the path taken" '
        f'tabindex="0">{stages}</div>'
    )
    if len(path := path_taken(rows)) > len(set(path)):
        draw.muted(f"It went back on the way: {' → '.join(path)}")

"""What the team's figures and the error rate both draw."""

from collections.abc import Callable, Sequence

import streamlit as st

from pages.parts import draw

_PERIODS = {"Today": 1, "7 days": 7, "30 days": 30, "90 days": 90}
PLAIN = {"displayModeBar": False}
LAYOUT = {"height": 210, "margin": {"l": 0, "r": 0, "t": 0, "b": 0}}


def _choose(label: str, options: Sequence[str], default: str) -> str:
    return st.segmented_control(
        label,
        options,
        default=default,
        required=True,
        key=label.lower(),
        bind="query-params",
        label_visibility="collapsed",
    )


def view(names: Sequence[str]) -> str:
    return _choose("View", names, names[0])


def days() -> int:
    return _PERIODS[_choose("Period", list(_PERIODS), "30 days")]


def wants_simulated(*, offered: bool, has_real: bool) -> bool:
    """The demo's traffic is shown in place of the real, never added to it."""
    return offered and st.toggle("Simulated traffic", not has_real)


def download(csv: Callable[[], bytes], name: str) -> None:
    st.space("stretch")
    st.download_button("Download CSV", csv, name, icon=":material/download:", on_click="ignore")


def mark_simulated() -> None:
    draw.notice("These figures are of simulated demo traffic only.", "info")


def percent(rate: float | None) -> str:
    return "–" if rate is None else f"{rate:.1%}"

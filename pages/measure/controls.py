"""What the team's figures and the error rate both draw."""

from collections.abc import Callable, Sequence

import streamlit as st

from pages.parts import draw, pickers

_PERIODS = {"Today": 1, "7 days": 7, "30 days": 30, "90 days": 90}
LAYOUT = {"height": 210, "margin": draw.NO_MARGIN}


def view(names: Sequence[str]) -> str:
    return pickers.section("View", names, "view")


def days() -> int:
    return _PERIODS[pickers.section("Period", _PERIODS, "period", "30 days")]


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
